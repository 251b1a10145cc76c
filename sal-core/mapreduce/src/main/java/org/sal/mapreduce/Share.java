package org.sal.mapreduce;

import java.io.Serializable;
import java.util.List;

/** What one mapper is to read, and the machines on which that lies. */
record Share(Serializable content, long bytes, List<String> hosts) implements Serializable {}
