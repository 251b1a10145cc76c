/** The Hadoop back end: its client, and the tasks that it sends. */
@NullMarked
package org.sal.mapreduce;

import org.jspecify.annotations.NullMarked;
