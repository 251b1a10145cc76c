package org.sal.modules.incidents;

/** Why two episodes are one incident. The subject is the host or signature that they share. */
record Link(Kind kind, String subject) {
    /** The strongest first. */
    enum Kind {
        CHAIN,
        SCENARIO,
        STEPPING_STONE,
        SAME_SOURCE,
        SAME_HOST,
        SAME_SIGNATURE,
        COINCIDENCE
    }
}
