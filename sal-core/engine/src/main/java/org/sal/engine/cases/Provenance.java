package org.sal.engine.cases;

import java.util.List;
import java.util.Map;

/**
 * What a report rests on. The maps are shown in their own order.
 *
 * @param digests by module
 */
public record Provenance(List<InputHash> inputs, Map<String, String> settings, Map<String, String> digests) {}
