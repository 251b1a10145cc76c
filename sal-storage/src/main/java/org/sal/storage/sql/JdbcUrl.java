package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL, which may hold a password. As text it is only the part that names the database. */
public final class JdbcUrl {
    private static final String SCHEME = "jdbc:";

    /** A colon after the first name that does not start a port, so a password follows it. */
    private static final Pattern USER_AND_PASSWORD = Pattern.compile("(?<=//)[^/:@?;\\[]*:(?![0-9]+[/,?;])(.*)@");

    private static final Pattern BEFORE_THE_HOST =
            Pattern.compile("^(jdbc:\\w+:(?:\\w+:)?(?://)?).*@", Pattern.CASE_INSENSITIVE);
    private static final Pattern SETTINGS = Pattern.compile("(?is)([?;&\\s]|[,:/(]\\w*(password|pwd)=).*");
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?:password|pwd)=([^&;]+)");

    private final String whole;

    public JdbcUrl(String whole) {
        this.whole = whole;
    }

    public static boolean isOne(String text) {
        return text.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    String withSecrets() {
        return whole;
    }

    boolean isPostgresql() {
        return whole.startsWith("jdbc:postgresql:");
    }

    boolean hasUserBeforeHost() {
        return USER_AND_PASSWORD.matcher(whole).find()
                || SETTINGS.matcher(whole).replaceFirst("").contains("@");
    }

    /** Takes this URL's secrets out of what a driver has said. */
    String scrub(String message) {
        String clean = message.replace(whole, toString());
        for (Pattern secret : List.of(USER_AND_PASSWORD, PASSWORD)) {
            for (Matcher found = secret.matcher(whole); found.find(); ) {
                clean = hide(hide(clean, found.group(1)), decoded(found.group(1)));
            }
        }
        return clean;
    }

    /** Only whole words go, or a password such as "a" would shred the message. */
    private static String hide(String message, String secret) {
        return secret.isEmpty() ? message : message.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "***");
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    @Override
    public String toString() {
        String bare = SETTINGS.matcher(USER_AND_PASSWORD.matcher(whole).replaceFirst(""))
                .replaceFirst("");
        return BEFORE_THE_HOST.matcher(bare).replaceFirst("$1");
    }
}
