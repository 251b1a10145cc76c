package org.sal.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.engine.Conflict;
import org.sal.storage.state.Role;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.Users;

class ServerSecurityTest {
    private static final String PASSWORD = "a long enough password";
    private static final List<String> ROLES = List.of("stranger", "ingest", "viewer", "analyst", "administrator");

    /** Every route, under the roles that may call it. A route that is missing here fails the test. */
    private static final Map<String, String> ROUTES_OF_ROLES = Map.of(
            "stranger ingest viewer analyst administrator", "GET /actuator/health, GET session",
            "ingest viewer analyst administrator", "POST session, DELETE session, PUT session/password",
            "ingest analyst administrator", "POST events",
            "viewer analyst administrator", """
                    GET /actuator/prometheus, GET openapi, GET events, GET events/groups, GET events/histogram, GET events/raw,
                    GET events/export, GET incidents/verdicts, GET incidents/1/report,
                    GET incidents, GET incidents/1, GET incidents/1/events, GET suppressions, GET imports, GET pins,
                    GET environment, GET sources, GET rejected, GET live, GET live/results, GET live/results/1, GET modules,
                    GET jobs, GET jobs/1, GET rules, GET rules/1, GET feeds, GET feeds/1""",
            "analyst administrator", """
                    PATCH incidents/1, POST incidents/1/notes, POST suppressions, POST suppressions/preview,
                    DELETE suppressions/1, POST pins, POST imports, POST jobs, DELETE jobs/1,
                    PUT rules/1, PATCH rules/1, DELETE rules/1, POST rules/1/test, PATCH rules,
                    PUT feeds/1, PATCH feeds/1, DELETE feeds/1, POST feeds/1/test""",
            "administrator", """
                    GET users, POST users, PATCH users/1, DELETE users/1, POST users/1/reset, GET tokens, POST tokens,
                    DELETE tokens/1, GET audit, GET webhook, PUT webhook, DELETE webhook, POST webhook/test, DELETE imports,
                    DELETE pins, POST retention, PUT environment/1, DELETE environment/1, PATCH environment,
                    DELETE sources, PUT live, POST modules, DELETE modules/1""");

    @TempDir
    static Path data;

    private static Served server;

    /** A user's browser: it keeps cookies, and the token against forgery. */
    private static final class Browser {
        private String cookie = "none=";
        private String csrf;

        Browser() {
            send("GET", "session", null);
        }

        Served.Answer send(String method, String path, Object body) {
            Served.Answer answer =
                    server.send(method, path, body, "Cookie", cookie, "X-CSRF-TOKEN", String.valueOf(csrf));
            answer.headers().allValues("Set-Cookie").forEach(set -> cookie = set.substring(0, set.indexOf(';')));
            csrf = path.startsWith("session") ? answer.json().path("csrf").asText(csrf) : csrf;
            return answer;
        }

        Served.Answer logIn(String name, String password) {
            return send("POST", "session", Map.of("name", name, "password", password));
        }

        static Browser ofNewUser(String name, String role) {
            String oneTime = server.api("POST", "users", Map.of("name", name, "role", role))
                    .get("password")
                    .asText();
            Browser browser = new Browser();
            browser.logIn(name, oneTime);
            assertThat(browser.send("PUT", "session/password", Map.of("current", oneTime, "password", PASSWORD))
                            .status())
                    .isEqualTo(200);
            return browser;
        }
    }

    @BeforeAll
    static void start() {
        server = new Served(data);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void everyRouteAdmitsItsRolesAndNoOthers() {
        Map<String, String> rolesOfRoute = new TreeMap<>();
        ROUTES_OF_ROLES.forEach((roles, routes) ->
                Stream.of(routes.split(",\\s+", -1)).forEach(route -> rolesOfRoute.put(route, roles)));
        List<String> described =
                new ArrayList<>(List.of("GET /actuator/health", "GET /actuator/prometheus", "GET openapi"));
        server.get("openapi")
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .fieldNames()
                        .forEachRemaining(method -> described.add(method.toUpperCase(Locale.ROOT) + " "
                                + path.getKey().replace("/api/v1/", "").replaceAll("\\{[^}]*}", "1"))));
        assertThat(rolesOfRoute.keySet()).containsExactlyInAnyOrderElementsOf(described);

        for (String role : ROLES) {
            String[] token = role.equals("stranger")
                    ? new String[0]
                    : new String[] {
                        "Authorization",
                        "Bearer "
                                + server.api("POST", "tokens", Map.of("name", role, "role", role))
                                        .get("token")
                                        .asText()
                    };
            Browser browser = ROLES.indexOf(role) < 2 ? null : Browser.ofNewUser(role, role);
            rolesOfRoute.forEach((route, roles) -> {
                String[] parts = route.split(" ", 2);
                List<Served.Answer> answers = new ArrayList<>(List.of(server.send(
                        parts[0],
                        parts[1],
                        null,
                        Stream.concat(Stream.of(token), Stream.of("Accept", "*/*"))
                                .toArray(String[]::new))));
                if (browser != null && !route.equals("DELETE session")) {
                    answers.add(browser.send(parts[0], parts[1], null));
                }
                for (Served.Answer answer : answers) {
                    if (roles.contains(role)) {
                        assertThat(answer.status())
                                .as("%s as %s: %s", route, role, answer.body())
                                .isNotIn(401, 403)
                                .isLessThan(500);
                    } else {
                        assertThat(answer.status())
                                .as("%s as %s", route, role)
                                .isEqualTo(token.length == 0 ? 401 : 403);
                        answer.assertProblem(answer.status());
                    }
                }
            });
        }
    }

    @Test
    void theFirstPasswordIsPrintedOnceServesOnlyToChooseAnotherAndCanBeReset() throws IOException {
        Matcher printed = Pattern.compile("one-time password (\\w+)").matcher(server.log());
        assertThat(printed.find()).isTrue();
        Browser browser = new Browser();
        String cookieBefore = browser.cookie;
        assertThat(browser.logIn("admin", printed.group(1))
                        .json()
                        .get("oneTimePassword")
                        .asBoolean())
                .isTrue();
        assertThat(browser.cookie).isNotEqualTo(cookieBefore);
        browser.send("GET", "users", null).assertProblem(403, "choose a password");
        browser.send("PUT", "session/password", Map.of("current", printed.group(1), "password", "short"))
                .assertProblem(400, "12 characters");
        browser.send("PUT", "session/password", Map.of("current", printed.group(1), "password", PASSWORD));
        assertThat(browser.send("GET", "users", null).status()).isEqualTo(200);
        new Browser().logIn("admin", printed.group(1)).assertProblem(401, "wrong");
        for (String file : List.of("state.db", "state.db-wal")) {
            assertThat(new String(Files.readAllBytes(data.resolve("server").resolve(file)), ISO_8859_1))
                    .doesNotContain(PASSWORD, printed.group(1), Served.TOKEN);
        }

        String reset = Run.sal("reset-password", "--data", data).out().strip();
        browser.send("GET", "users", null).assertProblem(401);
        assertThat(browser.logIn("admin", reset.substring(reset.lastIndexOf(' ') + 1))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aSessionChangesNothingWithoutItsTokenAgainstForgery() {
        Browser browser = Browser.ofNewUser("forged", "analyst");
        Map<String, String> pin = Map.of("name", "x", "query", "severity:high");
        server.send("POST", "pins", pin, "Cookie", browser.cookie).assertProblem(403, "X-CSRF-TOKEN");
        server.send("POST", "pins", pin, "Cookie", browser.cookie, "X-CSRF-TOKEN", new Browser().csrf)
                .assertProblem(403);
        server.send("POST", "pins", pin, "Cookie", browser.cookie, "Authorization", "Bearer wrong")
                .assertProblem(401);
        server.send("POST", "session", Map.of("name", "forged", "password", PASSWORD))
                .assertProblem(401, "X-CSRF-TOKEN");
        assertThat(browser.send("POST", "pins", pin).status()).isEqualTo(201);
        browser.send("DELETE", "session", null);
        browser.send("GET", "pins", null).assertProblem(401);
    }

    @Test
    void guessingIsStoppedAndAudited() {
        Browser.ofNewUser("guessed", "viewer");
        Browser guesser = new Browser();
        IntStream.range(0, 5)
                .forEach(guess -> guesser.logIn(
                                guess % 2 == 0 ? "guessed" : "GUESSED", "guess " + guess + "x".repeat(guess * 30))
                        .assertProblem(401));
        Served.Answer stopped = guesser.logIn("guessed", PASSWORD);
        stopped.assertProblem(429, "wait 5 minutes");
        assertThat(stopped.headers().firstValue("Retry-After")).contains("300");
        assertThat(server.get("audit?limit=5"))
                .allMatch(entry -> entry.get("status").asInt() == 401
                        && entry.get("detail").asText().equalsIgnoreCase("as guessed"));
    }

    @Test
    void aChangedRoleARemovedUserAndARevokedTokenCountAtOnce() {
        Browser browser = Browser.ofNewUser("demoted", "administrator");
        String[] token = {
            "Authorization",
            "Bearer "
                    + browser.send("POST", "tokens", Map.of("name", "script", "role", "viewer"))
                            .json()
                            .get("token")
                            .asText()
        };
        assertThat(server.get("audit?limit=1").get(0).toString())
                .contains("\"who\":\"demoted\"", "POST /api/v1/tokens", "script as viewer");
        server.api("PATCH", "users/demoted", Map.of("role", "viewer"));
        browser.send("GET", "users", null).assertProblem(403, "viewer");
        server.api("DELETE", "users/demoted", null);
        browser.send("GET", "events", null).assertProblem(401);

        assertThat(server.send("GET", "events", null, token).status()).isEqualTo(200);
        server.api("DELETE", "tokens/script", null);
        server.send("GET", "events", null, token).assertProblem(401);
    }

    @Test
    void theLastAdministratorStays(@TempDir Path other) {
        try (StateDatabase database = StateDatabase.open(other)) {
            Users users = new Users(database);
            users.add("only", Role.ADMINISTRATOR);
            assertThatThrownBy(() -> users.setRole("only", Role.VIEWER)).isInstanceOf(Conflict.class);
            assertThatThrownBy(() -> users.remove("only")).isInstanceOf(Conflict.class);
            assertThat(users.all()).extracting(Users.User::role).containsExactly(Role.ADMINISTRATOR);
        }
    }
}
