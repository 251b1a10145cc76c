package org.sal.web.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Finds each request's caller afresh, so a revoked token, a changed role or a reset password counts at once. */
final class CallerFilter extends OncePerRequestFilter {
    private static final String BEARER = "Bearer ";

    private final Credentials credentials;

    CallerFilter(Credentials credentials) {
        this.credentials = credentials;
    }

    static boolean hasToken(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // A wrong token never falls back on the session, since a request with a token is not checked for forgery.
        Optional<Caller> caller = hasToken(request)
                ? credentials.ofToken(request.getHeader(HttpHeaders.AUTHORIZATION)
                        .substring(BEARER.length())
                        .strip())
                : Caller.ofThisThread().flatMap(credentials::now);
        SecurityContextHolder.setContext(
                new SecurityContextImpl(caller.map(Caller::authentication).orElse(null)));
        chain.doFilter(request, response);
    }
}
