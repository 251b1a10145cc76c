package org.sal.web.security;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.storage.state.AuditTrail;
import org.sal.storage.state.Role;
import org.sal.storage.state.Tokens;
import org.sal.storage.state.Users;
import org.sal.web.api.Problems;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
final class AccountRoutes {
    private final Users users;
    private final Tokens tokens;
    private final AuditTrail trail;

    record Account(@Nullable String name, @Nullable Role role) {}

    record NewRole(@Nullable Role role) {}

    record OneTimePassword(String name, String password) {}

    record NewToken(String name, Role role, String token) {}

    AccountRoutes(Users users, Tokens tokens, AuditTrail trail) {
        this.users = users;
        this.tokens = tokens;
        this.trail = trail;
    }

    @Operation(summary = "List the users")
    @GetMapping("/users")
    List<Account> users() {
        return users.all().stream()
                .map(user -> new Account(user.name(), user.role()))
                .toList();
    }

    @Operation(summary = "Add a user, who gets a one-time password")
    @PostMapping("/users")
    @ResponseStatus(HttpStatus.CREATED)
    OneTimePassword addUser(@RequestBody Account user) {
        Audit.note(user.name + " as " + user.role);
        String name = Problems.required("name", user.name);
        return new OneTimePassword(name, users.add(name, Problems.required("role", user.role)));
    }

    @Operation(summary = "Change a user's role")
    @PatchMapping("/users/{name}")
    Account setRole(@PathVariable String name, @RequestBody NewRole change) {
        Audit.note("as " + change.role);
        users.setRole(name, Problems.required("role", change.role));
        return new Account(name, change.role);
    }

    @Operation(summary = "Give a user a new one-time password, which ends their sessions")
    @PostMapping("/users/{name}/reset")
    OneTimePassword reset(@PathVariable String name) {
        return new OneTimePassword(name, users.reset(name));
    }

    @Operation(summary = "Remove a user")
    @DeleteMapping("/users/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeUser(@PathVariable String name) {
        users.remove(name);
    }

    @Operation(summary = "List the tokens, without their secrets")
    @GetMapping("/tokens")
    List<Tokens.Token> tokens() {
        return tokens.all();
    }

    @Operation(summary = "Make a token; its secret is shown only now")
    @PostMapping("/tokens")
    @ResponseStatus(HttpStatus.CREATED)
    NewToken addToken(@RequestBody Account token) {
        Audit.note(token.name + " as " + token.role);
        String name = Problems.required("name", token.name);
        Role role = Problems.required("role", token.role);
        return new NewToken(name, role, tokens.add(name, role, Caller.current().name()));
    }

    @Operation(summary = "Revoke a token")
    @DeleteMapping("/tokens/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revoke(@PathVariable String name) {
        tokens.revoke(name);
    }

    @Operation(summary = "Read the audit trail, newest first")
    @GetMapping("/audit")
    List<AuditTrail.Entry> audit(
            @RequestParam(defaultValue = "" + Long.MAX_VALUE) long before,
            @RequestParam(defaultValue = "100") int limit) {
        return trail.before(before, Problems.within("limit", limit, 10_000));
    }
}
