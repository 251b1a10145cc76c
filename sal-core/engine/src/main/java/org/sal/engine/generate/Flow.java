package org.sal.engine.generate;

/** What the alerts of one burst or step have in common. */
record Flow(Signature signature, String source, int sourcePort, String target) {}
