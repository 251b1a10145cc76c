package org.sal.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.stream.Stream;
import org.sal.storage.state.AuditTrail;
import org.sal.storage.state.Role;
import org.sal.web.api.Problems;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfFilter;

/** Which role each route needs. Whatever is not named here is the administrator's. */
@Configuration(proxyBeanMethods = false)
class Access {
    private static final String API = "/api/v1/";
    private static final String LOGIN = "/login.html";
    /** Vaadin's client needs inline and evaluated scripts. */
    private static final String NOTHING_FROM_OUTSIDE =
            "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'self'; form-action 'self'";

    @Bean
    SecurityFilterChain rules(HttpSecurity http, Credentials credentials, AuditTrail trail) throws Exception {
        return http.authorizeHttpRequests(routes -> routes.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(HttpMethod.GET, "/actuator/health", LOGIN, "/sal/**")
                        .permitAll()
                        .requestMatchers(API + "session")
                        .permitAll()
                        .requestMatchers(API + "session/password")
                        .authenticated()
                        .requestMatchers(HttpMethod.POST, API + "events")
                        .hasRole(Role.INGEST.name())
                        .requestMatchers(
                                HttpMethod.GET,
                                under(
                                        "events",
                                        "incidents",
                                        "suppressions",
                                        "sources",
                                        "rejected",
                                        "imports",
                                        "pins",
                                        "jobs",
                                        "modules",
                                        "environment",
                                        "rules",
                                        "feeds",
                                        "live",
                                        "openapi"))
                        .hasRole(Role.VIEWER.name())
                        .requestMatchers(HttpMethod.GET, "/actuator/prometheus")
                        .hasRole(Role.VIEWER.name())
                        .requestMatchers(under("incidents", "suppressions", "jobs", "rules", "feeds"))
                        .hasRole(Role.ANALYST.name())
                        .requestMatchers(HttpMethod.POST, under("imports", "pins"))
                        .hasRole(Role.ANALYST.name())
                        .requestMatchers(Access::isForPages)
                        .hasRole(Role.VIEWER.name())
                        .anyRequest()
                        .hasRole(Role.ADMINISTRATOR.name()))
                .csrf(csrf -> csrf.ignoringRequestMatchers(CallerFilter::hasToken, Access::isForPages)
                        .csrfTokenRepository(new SessionCsrfTokens()))
                .addFilterBefore(new CallerFilter(credentials), CsrfFilter.class)
                .addFilterAfter(new Audit(trail), CallerFilter.class)
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, none) -> refuse(request, response, none))
                        .accessDeniedHandler((request, response, denied) -> refuse(request, response, denied)))
                .headers(headers ->
                        headers.contentSecurityPolicy(policy -> policy.policyDirectives(NOTHING_FROM_OUTSIDE)))
                .requestCache(cache -> cache.disable())
                .logout(logout -> logout.disable())
                .build();
    }

    private static String[] under(String... names) {
        return Stream.of(names).map(name -> API + name + "/**").toArray(String[]::new);
    }

    /** Vaadin guards these against forgery itself, and each page asks for the role that an action needs. */
    static boolean isForPages(HttpServletRequest request) {
        // The decoded path, as the routes are matched by.
        String path = request.getServletPath();
        return !path.startsWith("/api") && !path.startsWith("/actuator");
    }

    private static void sendToLogin(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getMethod().equals("GET")) {
            String wanted =
                    request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
            response.sendRedirect(LOGIN + (wanted.equals("/") ? "" : "?next=" + URLEncoder.encode(wanted, UTF_8)));
        } else {
            // An open page reloads itself when it reads this, and so comes to the login.
            response.setContentType(MediaType.TEXT_PLAIN_VALUE);
            response.getWriter().write("Vaadin-Refresh");
        }
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response, RuntimeException cause)
            throws IOException {
        Caller caller = Caller.ofThisThread().orElse(null);
        if (isForPages(request) && (caller == null || caller.oneTimePassword())) {
            sendToLogin(request, response);
            return;
        }
        boolean forged = cause instanceof CsrfException;
        if (caller == null) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            Problems.send(
                    response,
                    HttpStatus.UNAUTHORIZED,
                    "log in, or send a valid token as 'Authorization: Bearer TOKEN'."
                            + (forged
                                    ? " A login needs the header X-CSRF-TOKEN, which GET " + API + "session gives."
                                    : ""));
        } else {
            Problems.send(
                    response,
                    HttpStatus.FORBIDDEN,
                    forged
                            ? "the header X-CSRF-TOKEN is missing or old; GET " + API + "session gives it."
                            : caller.oneTimePassword()
                                    ? "choose a password of your own first."
                                    : "the role " + caller.role() + " may not do this.");
        }
    }

    /** Without one of these, Spring would make up a user and a password. */
    @Bean
    AuthenticationManager logins(Credentials credentials) {
        return attempt -> credentials
                .ofPassword(attempt.getName(), String.valueOf(attempt.getCredentials()))
                .map(Caller::authentication)
                .orElseThrow(() -> new BadCredentialsException("the name or the password is wrong."));
    }
}
