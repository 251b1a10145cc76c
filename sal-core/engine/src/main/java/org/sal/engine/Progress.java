package org.sal.engine;

/** Hears how far long work has come, from any of its threads. */
public interface Progress {
    Progress NONE = (task, done, total) -> {};

    /** The total is 0 if it is not known. */
    void report(String task, long done, long total);
}
