package org.sal.web.inputs;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.apache.commons.io.IOUtils;
import org.sal.api.SalException;
import org.sal.engine.intake.Busy;
import org.sal.engine.intake.Limited;
import org.sal.engine.intake.TooLarge;
import org.sal.engine.store.StoreException;
import org.sal.web.api.Problems;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.server.ResponseStatusException;

/** Reads a request's body within a limit, and refuses it in a way that its sender sees. */
final class Bodies {
    private static final Duration PAUSE_WHEN_BUSY = Duration.ofSeconds(1);
    private static final Duration PAUSE_WHEN_FULL = Duration.ofSeconds(30);

    private Bodies() {}

    interface Reader<T> {
        T read(InputStream body) throws IOException;
    }

    static <T> T read(HttpServletRequest request, long mostBytes, Reader<T> reader) throws IOException {
        InputStream body = new Limited(request.getInputStream(), "the body", mostBytes);
        try {
            if (request.getContentLengthLong() > mostBytes) {
                throw new TooLarge("the body", mostBytes);
            }
            try {
                return reader.read(body);
            } catch (SalException refused) {
                // A sender that is still writing would see a broken connection instead of the answer.
                IOUtils.consume(body);
                throw withPause(refused);
            }
        } catch (TooLarge large) {
            throw new ResponseStatusException(HttpStatus.PAYLOAD_TOO_LARGE, large.getMessage(), large);
        }
    }

    private static RuntimeException withPause(SalException refused) {
        String sentence = String.valueOf(refused.getMessage());
        if (refused instanceof StoreException store && store.kind() == StoreException.Kind.FULL) {
            ErrorResponseException full = new ErrorResponseException(HttpStatus.INSUFFICIENT_STORAGE);
            full.setDetail(sentence);
            full.getHeaders().set(HttpHeaders.RETRY_AFTER, Long.toString(PAUSE_WHEN_FULL.toSeconds()));
            return full;
        }
        return refused instanceof Busy ? Problems.busy(sentence, PAUSE_WHEN_BUSY) : refused;
    }
}
