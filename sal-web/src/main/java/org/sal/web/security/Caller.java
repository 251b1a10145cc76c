package org.sal.web.security;

import java.io.Serializable;
import java.util.Optional;
import java.util.stream.Stream;
import org.sal.storage.state.Role;
import org.sal.storage.state.Users;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticatedPrincipal;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who makes a request.
 *
 * @param name a user's name, or {@code token:} and a token's
 * @param passwordHash a user's as it was at the login, which ends when that changes; empty for a token
 */
public record Caller(String name, Role role, String passwordHash, boolean oneTimePassword)
        implements Serializable, AuthenticatedPrincipal {
    static Caller of(Users.User user) {
        return new Caller(user.name(), user.role(), user.passwordHash(), user.oneTime());
    }

    static Caller ofToken(String name, Role role) {
        return new Caller("token:" + name, role, "", false);
    }

    static Optional<Caller> ofThisThread() {
        Authentication known = SecurityContextHolder.getContext().getAuthentication();
        return known != null && known.getPrincipal() instanceof Caller caller ? Optional.of(caller) : Optional.empty();
    }

    /** For a route, which nobody unknown reaches. */
    public static Caller current() {
        return ofThisThread().orElseThrow();
    }

    public boolean isUser() {
        return !passwordHash.isEmpty();
    }

    @Override
    public String getName() {
        return name;
    }

    /** A one-time password gives no role. */
    Authentication authentication() {
        return UsernamePasswordAuthenticationToken.authenticated(
                this,
                null,
                Stream.of(Role.values())
                        .filter(other -> !oneTimePassword && role.includes(other))
                        .map(other -> new SimpleGrantedAuthority("ROLE_" + other.name()))
                        .toList());
    }

    @Override
    public String toString() {
        return name;
    }
}
