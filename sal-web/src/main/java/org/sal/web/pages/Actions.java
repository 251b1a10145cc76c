package org.sal.web.pages;

import com.vaadin.flow.server.VaadinRequest;
import java.util.function.Supplier;
import org.sal.api.SalException;
import org.sal.storage.state.AuditTrail;
import org.sal.storage.state.Role;
import org.sal.web.security.Caller;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Everything that a page changes goes through here, which asks for the role and writes the audit trail as a route would. */
@Service
final class Actions {
    private final AuditTrail trail;

    Actions(AuditTrail trail) {
        this.trail = trail;
    }

    static boolean allow(Role needed) {
        return Caller.current().role().includes(needed);
    }

    static void require(Role needed) {
        if (!allow(needed)) {
            throw new SalException("the role " + Caller.current().role() + " may not do this.");
        }
    }

    <T> T get(Role needed, String action, String detail, Supplier<T> work) {
        HttpStatus status = HttpStatus.FORBIDDEN;
        try {
            require(needed);
            status = HttpStatus.BAD_REQUEST;
            T result = work.get();
            status = HttpStatus.OK;
            return result;
        } finally {
            trail.add(
                    Caller.current().name(),
                    VaadinRequest.getCurrent().getRemoteAddr(),
                    action,
                    status.value(),
                    detail);
        }
    }

    void run(Role needed, String action, String detail, Runnable work) {
        get(needed, action, detail, () -> {
            work.run();
            return true;
        });
    }
}
