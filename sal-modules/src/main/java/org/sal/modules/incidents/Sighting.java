package org.sal.modules.incidents;

/** One signature on one host, over all of the data. */
final class Sighting {
    final String host;
    final String signature;
    final Hours hours = new Hours();

    /** The signature's hours on any host. */
    final Hours hoursAnywhere;

    Sighting(String host, String signature, Hours hoursAnywhere) {
        this.host = host;
        this.signature = signature;
        this.hoursAnywhere = hoursAnywhere;
    }
}
