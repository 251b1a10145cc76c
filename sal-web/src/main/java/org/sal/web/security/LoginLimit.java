package org.sal.web.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.springframework.stereotype.Component;

/** Limits the guessing of passwords, by address and name, so that a stranger elsewhere cannot lock a user out. */
@Component
final class LoginLimit {
    static final Duration PAUSE = Duration.ofMinutes(5);
    private static final int MOST_PER_NAME = 5;
    private static final int MOST_PER_ADDRESS = 25;

    private final Cache<List<String>, Integer> attempts =
            Caffeine.newBuilder().expireAfterWrite(PAUSE).maximumSize(100_000).build();

    /** Counts an attempt before it is judged, so that many at once are no way round. */
    synchronized boolean allows(String address, String name) {
        if (attempts.get(keyOf(address, name), none -> 0) >= MOST_PER_NAME
                || attempts.get(List.of(address), none -> 0) >= MOST_PER_ADDRESS) {
            return false;
        }
        Stream.of(keyOf(address, name), List.of(address))
                .forEach(key -> attempts.asMap().merge(key, 1, Integer::sum));
        return true;
    }

    synchronized void succeeded(String address, String name) {
        attempts.invalidate(keyOf(address, name));
        attempts.asMap().computeIfPresent(List.of(address), (same, count) -> count - 1);
    }

    private static List<String> keyOf(String address, String name) {
        return List.of(address, Words.shorten(name, 100).toLowerCase(Locale.ROOT));
    }
}
