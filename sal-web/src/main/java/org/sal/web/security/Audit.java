package org.sal.web.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.sal.engine.store.StoreException;
import org.sal.storage.state.AuditTrail;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** Records each request of a known caller that may change something, refused or not, but for the sending of events. */
public final class Audit extends OncePerRequestFilter {
    private static final Logger LOG = LoggerFactory.getLogger(Audit.class);
    private static final String DETAIL = Audit.class.getName() + ".detail";

    private final AuditTrail trail;

    Audit(AuditTrail trail) {
        this.trail = trail;
    }

    /** Adds to the entry of the request that this thread is answering. */
    public static void note(String detail) {
        RequestContextHolder.currentRequestAttributes().setAttribute(DETAIL, detail, RequestAttributes.SCOPE_REQUEST);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return Set.of("GET", "HEAD", "OPTIONS").contains(request.getMethod())
                || request.getRequestURI().equals("/api/v1/events")
                || Access.isForPages(request);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Optional<Caller> caller = Caller.ofThisThread();
        // The answer waits for the entry, so whoever has seen it finds the entry.
        ContentCachingResponseWrapper held = new ContentCachingResponseWrapper(response);
        chain.doFilter(request, held);
        String detail = (String) request.getAttribute(DETAIL);
        String action = request.getMethod() + " " + request.getRequestURI()
                + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
        try {
            if (caller.isPresent() || detail != null) {
                trail.add(
                        caller.or(Caller::ofThisThread).map(Caller::name).orElse("(unknown)"),
                        request.getRemoteAddr(),
                        action,
                        held.getStatus(),
                        detail);
            }
        } catch (StoreException unwritable) {
            LOG.error("the audit trail lacks '{}' by {}: {}", action, caller.orElse(null), unwritable.getMessage());
        }
        held.copyBodyToResponse();
    }
}
