/** Writes events as Parquet, with parquet-java's column and file writers and none of its classes that need Hadoop. */
@NullMarked
package org.sal.formats.parquet;

import org.jspecify.annotations.NullMarked;
