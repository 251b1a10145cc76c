package org.sal.engine.backends;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.sal.api.Buffers;
import org.sal.api.Kernel;
import org.sal.api.SalException;

/** An OpenCL device, for one job at a time. When a job closes it, the next one gets it with its compiled programs. */
public final class Device implements AutoCloseable {
    private static final AtomicReference<@Nullable Device> IDLE = new AtomicReference<>();

    private final int threads;
    private final KernelProcess process;
    private final List<DeviceInfo> all = new ArrayList<>();
    private final DeviceInfo info;
    private volatile boolean broken;

    private Device(int threads) {
        this.threads = threads;
        process = new KernelProcess(threads);
        try {
            for (long left = process.wire().getLong(); left > 0; left--) {
                all.add(DeviceInfo.read(process.wire()));
            }
            info = all.get((int) process.wire().getLong());
        } catch (IOException ended) {
            throw new BackendFailure(breakOff("the OpenCL driver crashed while it listed its devices"), ended);
        }
    }

    /** Throws a {@link BackendFailure} if there is none. A device that is the CPU keeps to so many threads. */
    public static Device open(int threads) {
        Device idle = IDLE.getAndSet(null);
        if (idle != null && idle.threads == threads && idle.process.isAlive()) {
            return idle;
        }
        if (idle != null) {
            idle.process.end();
        }
        return new Device(threads);
    }

    public DeviceInfo info() {
        return info;
    }

    /** Every device of this machine. */
    public List<DeviceInfo> all() {
        return List.copyOf(all);
    }

    /** Leaves room for the driver, and for another job. */
    public long usableBytes() {
        return Math.min(info.largestBuffer(), info.memory() / 4);
    }

    /** After a {@link BackendFailure} the buffers are as they were. After any failure, this device serves no more. */
    public synchronized void run(Kernel kernel, int items, Buffers buffers, Runnable endIfCancelled) {
        String name = kernel.getClass().getName();
        String source = kernel.source();
        int lanes = kernel.lanes();
        Wire wire = process.wire();
        boolean answered = false;
        boolean done = false;
        wire.whileWaiting(endIfCancelled);
        try {
            if (broken) {
                throw new IOException("it ended earlier");
            }
            wire.putText(name);
            wire.putText(source);
            wire.putLong(items);
            wire.putLong(lanes);
            send(buffers.arguments(), wire);
            wire.getLong();
            answered = true;
            for (Buffers.Argument argument : buffers.arguments()) {
                if (comesBack(argument.role())) {
                    wire.getArray(argument.array(), argument.bytes());
                }
            }
            done = true;
        } catch (IOException ended) {
            String why = breakOff("the kernel " + name + " crashed on " + info.name());
            throw answered ? new SalException(why, ended) : new BackendFailure(why, ended);
        } finally {
            wire.whileWaiting(() -> {});
            if (!done) {
                broken = true;
                process.end();
            }
        }
    }

    private static void send(List<Buffers.Argument> arguments, Wire wire) throws IOException {
        wire.putLong(arguments.size());
        for (Buffers.Argument argument : arguments) {
            wire.putText(argument.role().name());
            wire.putLong(argument.bytes());
        }
        for (Buffers.Argument argument : arguments) {
            if (isSent(argument.role())) {
                wire.putArray(argument.array(), argument.bytes());
            }
        }
        wire.flush();
    }

    public static boolean isSent(Buffers.Role role) {
        return role == Buffers.Role.BOTH || role == Buffers.Role.INPUT;
    }

    public static boolean comesBack(Buffers.Role role) {
        return role == Buffers.Role.BOTH || role == Buffers.Role.OUTPUT;
    }

    private String breakOff(String crash) {
        String why = process.whyItEnded(crash);
        process.end();
        return why;
    }

    @Override
    public void close() {
        if (broken || !IDLE.compareAndSet(null, this)) {
            process.end();
        }
    }
}
