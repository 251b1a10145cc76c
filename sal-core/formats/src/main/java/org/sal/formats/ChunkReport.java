package org.sal.formats;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What came of one chunk, besides its events.
 *
 * @param formats what a person calls the formats of its records
 * @param guesses what had to be guessed, as sentences, by their subject
 */
public record ChunkReport(long events, Set<String> formats, List<Rejection> rejections, Map<String, String> guesses) {}
