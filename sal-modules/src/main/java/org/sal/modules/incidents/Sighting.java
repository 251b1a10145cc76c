package org.sal.modules.incidents;

/** One signature on one host, over all of the data. */
final class Sighting {
    final String host;
    final Signature signature;
    final Hours hours = new Hours();
    long events;

    Sighting(String host, Signature signature) {
        this.host = host;
        this.signature = signature;
    }
}
