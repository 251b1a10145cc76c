package org.sal.modules.incidents;

/** An incident with the sum of its {@linkplain Score#parts parts}. */
record Scored(Incident incident, long points) {}
