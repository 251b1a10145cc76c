package org.sal.engine.jobs;

import org.jspecify.annotations.Nullable;
import org.sal.engine.Workers;
import org.sal.engine.backends.BackendFailure;
import org.sal.engine.backends.Device;

/** A job's OpenCL device, which is opened when a module first wants it. Under {@code auto}, a failure only ends its use. */
final class JobDevice implements AutoCloseable {
    private final Backend wanted;
    private final Workers workers;
    private @Nullable Device device;
    private volatile @Nullable String failure;

    JobDevice(Backend wanted, Workers workers) {
        this.wanted = wanted;
        this.workers = workers;
    }

    /** Null if it has failed. */
    synchronized @Nullable Device get() {
        if (device == null && failure == null) {
            try {
                device = Device.open(workers.threads());
            } catch (BackendFailure missing) {
                failed(missing);
            }
        }
        return failure == null ? device : null;
    }

    synchronized void failed(BackendFailure cause) {
        if (wanted != Backend.AUTO) {
            throw cause;
        }
        if (failure == null) {
            failure = cause.getMessage();
        }
    }

    @Nullable
    String failure() {
        return failure;
    }

    @Override
    public synchronized void close() {
        if (device != null) {
            device.close();
            device = null;
        }
    }
}
