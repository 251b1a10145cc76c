package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Pre;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.sal.storage.state.Role;
import org.sal.storage.state.Tokens;
import org.sal.storage.state.Users;
import org.sal.web.security.Caller;

@Route(value = "access", layout = Frame.class)
public final class AccessPage extends Page {
    private static final long serialVersionUID = 1;
    private static final List<Role> OF_PEOPLE = List.of(Role.VIEWER, Role.ANALYST, Role.ADMINISTRATOR);

    private final transient Users users;
    private final transient Tokens tokens;
    private final transient Actions actions;

    AccessPage(Users users, Tokens tokens, Actions actions) {
        super("Access");
        this.users = users;
        this.tokens = tokens;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        Actions.require(Role.ADMINISTRATOR);
        heading("Users and tokens");
        Problem problem = new Problem();
        add(Parts.section(
                "Users",
                following(
                        () -> whileAllowed(users::all),
                        all -> Parts.table(
                                "",
                                List.of("Name", "Role", ""),
                                all,
                                user -> List.of(
                                        user.name(),
                                        roleOf(user, problem),
                                        Parts.box(
                                                "tools",
                                                Parts.confirmed(
                                                        "Reset the password",
                                                        "End the sessions of " + user.name()
                                                                + ", and make a one-time password?",
                                                        () -> showSecret(
                                                                "One-time password of " + user.name(),
                                                                change(
                                                                        "reset a password",
                                                                        user.name(),
                                                                        () -> users.reset(user.name())))),
                                                Parts.confirmed(
                                                        "Remove",
                                                        "Remove the user " + user.name() + "?",
                                                        () -> change("remove a user", user.name(), () -> {
                                                            users.remove(user.name());
                                                            return "";
                                                        })))))),
                problem,
                adding("user", OF_PEOPLE, "One-time password of ", users::add)));
        add(Parts.section(
                "Tokens",
                following(
                        () -> whileAllowed(tokens::all),
                        all -> Parts.table(
                                "There are no tokens. A sensor needs one with the role ingest.",
                                List.of("Name", "Role", "Made", "By", ""),
                                all,
                                token -> List.of(
                                        token.name(),
                                        token.role().toString(),
                                        Parts.time(token.created()),
                                        token.createdBy(),
                                        Parts.confirmed(
                                                "Revoke",
                                                "Whatever uses " + token.name() + " will be refused.",
                                                () -> change("revoke a token", token.name(), () -> {
                                                    tokens.revoke(token.name());
                                                    return "";
                                                }))))),
                adding(
                        "token",
                        List.of(Role.values()),
                        "Token ",
                        (name, role) -> tokens.add(name, role, Caller.current().name()))));
    }

    /** Her role may be taken away while the page is open. */
    private static <T> List<T> whileAllowed(Supplier<List<T>> items) {
        return Actions.allow(Role.ADMINISTRATOR) ? items.get() : List.of();
    }

    private String change(String action, String detail, Supplier<String> work) {
        String secret = actions.get(Role.ADMINISTRATOR, action, detail, work);
        refresh();
        return secret;
    }

    private Component roleOf(Users.User user, Problem problem) {
        Select<Role> role = Parts.choice("", OF_PEOPLE, user.role());
        role.setAriaLabel("Role of " + user.name());
        role.addValueChangeListener(chosen -> {
            if (chosen.isFromClient()
                    && !problem.attempt(() -> actions.run(
                            Role.ADMINISTRATOR,
                            "change a role",
                            user.name() + " as " + chosen.getValue(),
                            () -> users.setRole(user.name(), chosen.getValue())))) {
                role.setValue(chosen.getOldValue());
            }
        });
        return role;
    }

    private Component adding(String noun, List<Role> roles, String secretOf, BiFunction<String, Role, String> add) {
        TextField name = Parts.field("New " + noun, "");
        Select<Role> role = Parts.choice("Its role", roles, roles.get(0));
        Problem problem = new Problem().beside(name, "name").beside(name, "already");
        return new Div(
                Parts.box("form", name, role, action("Add the " + noun, problem, () -> {
                    showSecret(
                            secretOf + name.getValue(),
                            change(
                                    "add a " + noun,
                                    name.getValue() + " as " + role.getValue(),
                                    () -> add.apply(name.getValue(), role.getValue())));
                    name.clear();
                })),
                problem);
    }

    private static void showSecret(String title, String secret) {
        Dialog dialog = new Dialog(title, new Pre(secret), Parts.note("Copy it now; it is not shown again."));
        dialog.setCloseOnOutsideClick(false);
        dialog.getFooter().add(new Button("Close", click -> dialog.close()));
        dialog.open();
    }
}
