package org.sal.engine.jobs;

import java.util.Locale;

/** Where a job's heavy work runs. */
public enum Backend {
    AUTO,
    CPU,
    OPENCL,
    MAPREDUCE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
