package org.sal.engine.live;

import org.sal.api.Finding;

/** A finding of the latest recomputation, with the identity that it has from one to the next. */
record Incident(String id, long serial, int rank, Finding finding) {}
