package org.sal.formats.event;

import java.util.Map;
import org.sal.api.Origin;
import org.sal.api.Value;

/** One event as an object, for writers and tests. Standard fields come first, then the others in the record's order. */
public record Event(Origin origin, Map<String, Value> fields) {}
