package org.sal.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.sal.engine.Amounts;
import org.sal.web.Settings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.server.ResponseStatusException;

/**
 * Ends a request whose body is too slow, or too large, before it has held a thread or memory for long. Routes that
 * stream events set their own limit of size. A limit is an unchecked exception, so no reader mistakes it for a file's end.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
final class BodyLimits extends OncePerRequestFilter {
    private static final long MOST_JSON_BYTES = 1 << 20;
    private static final long LEAST_BYTES_A_SECOND = 4096;
    private static final long MOST_JOB_BYTES = 8 << 20;
    private static final long MOST_UPLOAD_BYTES = 64 << 20;
    private static final Pattern TAKES_FILES =
            Pattern.compile("(/api/v1/(events|imports)|/VAADIN/dynamic/resource)(/.*)?");
    private static final Pattern TAKES_UPLOADS =
            Pattern.compile("/api/v1/(modules|environment|pins|rules|feeds)(/.*)?");
    private static final Pattern TAKES_JOBS = Pattern.compile("/api/v1/(jobs|live)");

    private final long patienceNanos;

    BodyLimits(Settings settings) {
        patienceNanos = settings.patience().toNanos();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ServletInputStream body = new Limited(request.getInputStream(), mostBytes(request.getRequestURI()));
        // Taking the stream here also keeps the container from reading a body as a form, which is how curl labels any
        // file.
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public ServletInputStream getInputStream() {
                        return body;
                    }

                    @Override
                    public BufferedReader getReader() {
                        return new BufferedReader(new InputStreamReader(body, UTF_8));
                    }
                },
                response);
    }

    private static long mostBytes(String path) {
        if (TAKES_FILES.matcher(path).matches()) {
            return Long.MAX_VALUE;
        }
        if (TAKES_UPLOADS.matcher(path).matches()) {
            return MOST_UPLOAD_BYTES;
        }
        return TAKES_JOBS.matcher(path).matches() ? MOST_JOB_BYTES : MOST_JSON_BYTES;
    }

    private final class Limited extends ServletInputStream {
        private final ServletInputStream in;
        private final long mostBytes;
        private long bytes;
        private long waitedNanos;

        Limited(ServletInputStream in, long mostBytes) {
            this.in = in;
            this.mostBytes = mostBytes;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            long start = System.nanoTime();
            int count;
            try {
                count = in.read(into, offset, length);
            } catch (IOException failed) {
                throw failed.getCause() instanceof SocketTimeoutException || failed instanceof SocketTimeoutException
                        ? tooSlow()
                        : new ResponseStatusException(HttpStatus.BAD_REQUEST, "the request broke off.");
            }
            waitedNanos += System.nanoTime() - start;
            bytes += Math.max(0, count);
            if (bytes > mostBytes) {
                throw new ResponseStatusException(
                        HttpStatus.PAYLOAD_TOO_LARGE,
                        "the body is larger than " + Amounts.size(mostBytes) + ", which is the limit.");
            }
            if (waitedNanos > patienceNanos + TimeUnit.SECONDS.toNanos(bytes / LEAST_BYTES_A_SECOND)) {
                throw tooSlow();
            }
            return count;
        }

        private RuntimeException tooSlow() {
            return new ResponseStatusException(
                    HttpStatus.REQUEST_TIMEOUT,
                    "the body stalled, or came at less than " + Amounts.size(LEAST_BYTES_A_SECOND) + " a second.");
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public boolean isFinished() {
            return in.isFinished();
        }

        @Override
        public boolean isReady() {
            return in.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            in.setReadListener(listener);
        }
    }
}
