package org.sal.modules.incidents;

/** Why two episodes are one incident. The subject is the host, user or signature that they share. */
record Link(Kind kind, String subject) {
    /** The strongest first. */
    enum Kind {
        RUN,
        CHAIN,
        SCENARIO,
        STEPPING_STONE,
        SAME_SOURCE,
        SAME_HOST,
        SAME_USER,
        SAME_SIGNATURE,
        COINCIDENCE
    }
}
