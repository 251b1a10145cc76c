package org.sal.web.security;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.storage.state.Role;
import org.sal.storage.state.Users;
import org.sal.web.api.Problems;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/api/v1/session")
final class SessionRoutes {
    private static final int SECONDS_TO_LOG_IN = 600;

    private final AuthenticationManager logins;
    private final LoginLimit limit;
    private final Users users;
    private final SecurityContextRepository sessions = new HttpSessionSecurityContextRepository();

    record Login(@Nullable String name, @Nullable String password) {}

    record NewPassword(@Nullable String current, @Nullable String password) {}

    record Session(
            String csrf,
            @Nullable String name,
            @Nullable Role role,
            @Nullable Boolean oneTimePassword) {}

    SessionRoutes(AuthenticationManager logins, LoginLimit limit, Users users) {
        this.logins = logins;
        this.limit = limit;
        this.users = users;
    }

    @Operation(summary = "Who is calling, and the value for the header X-CSRF-TOKEN")
    @GetMapping
    Session show(HttpServletRequest request) {
        Caller caller = Caller.ofThisThread().orElse(null);
        if (caller == null) {
            request.getSession().setMaxInactiveInterval(SECONDS_TO_LOG_IN);
        }
        String csrf = ((CsrfToken) request.getAttribute(CsrfToken.class.getName())).getToken();
        return caller == null
                ? new Session(csrf, null, null, null)
                : new Session(csrf, caller.name(), caller.role(), caller.oneTimePassword());
    }

    @Operation(summary = "Log in")
    @PostMapping
    Session logIn(@RequestBody Login login, HttpServletRequest request, HttpServletResponse response) {
        start(
                verified(Problems.required("name", login.name), Problems.required("password", login.password), request),
                request,
                response);
        return show(request);
    }

    @Operation(summary = "Choose a password, which ends the user's other sessions")
    @PutMapping("/password")
    Session choosePassword(@RequestBody NewPassword change, HttpServletRequest request, HttpServletResponse response) {
        Caller caller = Caller.current();
        if (!caller.isUser()) {
            throw new UsageException("a token has no password.");
        }
        verified(caller.name(), Problems.required("current", change.current), request);
        if (Problems.required("password", change.password).equals(change.current)) {
            throw new UsageException("the new password is the old one.");
        }
        users.setPassword(caller.name(), requireNonNull(change.password));
        start(Caller.of(users.named(caller.name()).orElseThrow()).authentication(), request, response);
        return show(request);
    }

    @Operation(summary = "Log out")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void logOut(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }

    private Authentication verified(String name, String password, HttpServletRequest request) {
        if (!limit.allows(request.getRemoteAddr(), name)) {
            throw Problems.busy(
                    "too many wrong passwords came from this address; wait " + LoginLimit.PAUSE.toMinutes()
                            + " minutes.",
                    LoginLimit.PAUSE);
        }
        // What is no user's name may well be a password in the wrong field.
        Audit.note(users.named(name).isPresent() ? "as " + name : "as an unknown user");
        try {
            Authentication who =
                    logins.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(name, password));
            limit.succeeded(request.getRemoteAddr(), name);
            return who;
        } catch (AuthenticationException wrong) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED, wrong.getMessage());
        }
    }

    /** With a new id and a new token against forgery, since someone else may know the old ones. */
    private void start(Authentication who, HttpServletRequest request, HttpServletResponse response) {
        logOut(request);
        request.getSession();
        SecurityContextHolder.setContext(new SecurityContextImpl(who));
        sessions.saveContext(SecurityContextHolder.getContext(), request, response);
        new XorCsrfTokenRequestAttributeHandler()
                .handle(request, response, new SessionCsrfTokens().loadDeferredToken(request, response));
    }
}
