package org.sal.mapreduce;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Words;
import org.sal.engine.backends.BackendFailure;

/** Every call into Hadoop goes through here, which gives it its class loader and puts its failures into words. */
final class HadoopCalls {
    private static final Pattern ADDRESS = Pattern.compile("(?: to |destination host is: )(\\S+:[0-9]+)");

    /** Work that Hadoop may fail. */
    interface Call<T> {
        T get() throws IOException, InterruptedException, ClassNotFoundException;
    }

    private HadoopCalls() {}

    /** {@code doing} follows the word "cannot". */
    static <T> T attempt(String doing, Call<T> call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(HadoopCalls.class.getClassLoader());
        try {
            return call.get();
        } catch (IOException | ClassNotFoundException failed) {
            throw new BackendFailure("cannot " + doing + ": " + explain(failed) + ".", failed);
        } catch (IllegalArgumentException wrong) {
            if (wrong.getStackTrace().length > 0
                    && wrong.getStackTrace()[0].getClassName().startsWith("org.apache.hadoop.")) {
                throw new BackendFailure("cannot " + doing + ": " + explain(wrong) + ".", wrong);
            }
            throw wrong;
        } catch (InterruptedException interrupted) {
            thread.interrupt();
            throw new CancellationException("interrupted");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static String explain(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return "a host's name is not known (" + firstLine(cause) + ")";
            }
            if (cause instanceof ConnectException
                    || cause instanceof NoRouteToHostException
                    || cause instanceof SocketTimeoutException) {
                Matcher address = ADDRESS.matcher(String.valueOf(cause.getMessage()));
                return (address.find() ? address.group(1) : "it")
                        + " does not answer; see that Hadoop runs there, and that HADOOP_CONF_DIR is right";
            }
        }
        return firstLine(failure);
    }

    /** Hadoop's messages go on with a stack trace, or with a link to its wiki. */
    static String firstLine(Throwable failure) {
        return firstLine(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }

    static String firstLine(String message) {
        return Words.shorten(
                message.strip().lines().findFirst().orElse("").replaceFirst("(; For more details.*|\\.)$", ""), 400);
    }
}
