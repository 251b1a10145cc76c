package org.sal.formats.syslog;

import java.util.List;
import org.sal.api.Fields;
import org.sal.formats.pattern.LinePattern;

/**
 * The messages of sshd, sudo, su and PAM. A user's name is the client's to choose, so it is matched greedily: the address
 * is then the last in the line, which sshd wrote.
 */
final class LoginPatterns {
    private static final String TEXT = Fields.CLASSIFICATION_TEXT;
    private static final String OUTCOME = "outcome";
    private static final String FAILURE = "failure";
    private static final String SUCCESS = "success";
    private static final String CLIENT = "%{IP:source_address}(?: port %{INT:source_port})?";
    private static final String LOGIN =
            " %{NOTSPACE:method} for (?:(?:invalid|illegal) user )?%{GREEDYDATA:target_user} from "
                    + "(?:%{IP:source_address}|%{HOSTNAME:source_name}) port %{INT:source_port}";
    private static final String ASKED =
            "(?:HOST=\\S* ; )?(?:TTY=%{NOTSPACE:tty} ; )?(?:CHROOT=\\S* ; )?PWD=%{DATA:pwd} ; USER=%{NOTSPACE:target_user} ; (?:\\w+=[^;]*; )*?COMMAND=%{GREEDYDATA:command}";
    private static final String MODULE = "(?:(?<pam_module>pam_\\w++)\\(%{DATA:target_service}:\\w++\\): )?";

    static final List<LinePattern> SSHD = List.of(
            LinePattern.of("Failed" + LOGIN, TEXT, "SSH login failed", OUTCOME, FAILURE),
            LinePattern.of("Accepted" + LOGIN, TEXT, "SSH login accepted", OUTCOME, SUCCESS),
            LinePattern.of(
                    "I(?:nvalid|llegal) user %{GREEDYDATA:target_user} from " + CLIENT, TEXT, "SSH invalid user"),
            LinePattern.of("(?:error: )?Received disconnect from " + CLIENT, TEXT, "SSH connection closed"),
            LinePattern.of(
                    "(?:Connection (?:closed|reset) by|Disconnected from|Disconnecting) (?:(?:authenticating |invalid )?user %{GREEDYDATA:target_user} )?"
                            + CLIENT,
                    TEXT,
                    "SSH connection closed"),
            LinePattern.of(
                    "Connection from " + CLIENT + "(?: on %{IP:target_address} port %{INT:target_port})?",
                    TEXT,
                    "SSH connection"),
            LinePattern.of(
                    "error: maximum authentication attempts exceeded for (?:invalid user )?%{GREEDYDATA:target_user} from "
                            + CLIENT,
                    TEXT,
                    "SSH too many attempts"),
            LinePattern.of(
                    "error: PAM: Authentication failure for (?:illegal user )?%{GREEDYDATA:target_user} from (?:%{IP:source_address}|%{HOSTNAME:source_name})$",
                    TEXT, "SSH login failed", OUTCOME, FAILURE),
            LinePattern.of(
                    "User %{GREEDYDATA:target_user} from (?:%{IP:source_address}|%{HOSTNAME:source_name}) not allowed",
                    TEXT, "SSH user not allowed"),
            LinePattern.of(
                    "(?:Did not receive identification string from|Bad protocol version identification '.*' from|Unable to negotiate with|banner exchange: Connection from) "
                            + CLIENT,
                    TEXT,
                    "SSH handshake failed"),
            LinePattern.of(
                    "reverse mapping checking getaddrinfo for \\S+ \\[%{IP:source_address}] failed|Address %{IP:source_address} maps to ",
                    TEXT, "SSH reverse lookup failed"));

    static final List<LinePattern> SUDO = List.of(
            LinePattern.of("%{NOTSPACE:source_user} : " + ASKED, TEXT, "sudo command", OUTCOME, SUCCESS),
            LinePattern.of(
                    "%{NOTSPACE:source_user} : (?<reason>[^;]+) ; " + ASKED, TEXT, "sudo refused", OUTCOME, FAILURE));

    static final List<LinePattern> SU = List.of(
            LinePattern.of(
                    "\\(to %{NOTSPACE:target_user}\\) %{NOTSPACE:source_user} on ", TEXT, "su", OUTCOME, SUCCESS),
            LinePattern.of(
                    "FAILED SU \\(to %{NOTSPACE:target_user}\\) %{NOTSPACE:source_user} on ",
                    TEXT, "su failed", OUTCOME, FAILURE));

    static final List<LinePattern> PAM = List.of(
            LinePattern.of(
                    MODULE
                            + "(?:authentication failure|(?:PAM )?%{INT:attempts} more authentication failures?); logname=\\S*+ uid=\\d++ euid=\\d++ tty=(?<tty>\\S*+) ruser=(?<source_user>\\S*+) rhost=(?:%{IP:source_address}(?!\\S)|(?<source_name>\\S*+))(?: ++user=%{GREEDYDATA:target_user})?",
                    TEXT,
                    "PAM authentication failed",
                    OUTCOME,
                    FAILURE),
            LinePattern.of(
                    MODULE
                            + "session opened for user (?<target_user>[^\\s(]++)(?:\\(uid=%{INT:target_userid}\\))?(?: by (?<source_user>[^\\s(]*+))?",
                    TEXT,
                    "PAM session opened"),
            LinePattern.of(MODULE + "session closed for user %{NOTSPACE:target_user}", TEXT, "PAM session closed"),
            LinePattern.of(MODULE + "password changed for %{NOTSPACE:target_user}", TEXT, "PAM password changed"));

    private LoginPatterns() {}
}
