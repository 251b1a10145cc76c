/** Reads network descriptions, scans, attack graphs and rule files, and merges them into one picture. */
@NullMarked
package org.sal.formats.environment;

import org.jspecify.annotations.NullMarked;
