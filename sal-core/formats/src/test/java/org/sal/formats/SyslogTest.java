package org.sal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyslogTest {
    private static final String HEADER = "<38>Mar  9 14:07:58 web ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mar  9 14:07:58 web app[7]: hello",
                "<13>Mar 09 14:07:58 web app[7] hello",
                "Mar\u00A09\u00A014:07:58\u00A0web\u00A0app[7]:\u00A0hello",
                "\u001B[32mMar  9 14:07:58 web app[7]: hello\u001B[0m",
                "<13>Mar 9 2026 14:07:58 web app[7]: hello",
                "<13>Mar  9 14:07:58 2026 web app[7]: hello",
                "2026-03-09T15:07:58.000000+01:00 web app[7]: hello",
                "2026-03-09 14:07:58 web app[7]: hello",
                "<13>1 2026-03-09T14:07:58Z web app 7 - - hello",
                "<13>1 2026-03-09T14:07:58Z web app 7 - - \uFEFFhello",
                "<13>1 2026-03-09T14:07:58Z web app 7 ID hello",
                "46 <13>1 2026-03-09T14:07:58Z web app 7 - - hello"
            })
    void headers(String line) {
        Read.of(line)
                .assertHas(
                        "creation_time=2026-03-09T14:07:58Z",
                        "target_name=web",
                        "target_process=app",
                        "target_processid=7",
                        "message=hello",
                        "event_type=log");
    }

    @Test
    void headersThatLackParts() {
        Read.of("<13>app: hello").assertHas("target_process=app", "target_name=", "creation_time=", "message=hello");
        Read.of("Mar  9 14:07:58 app: hello").assertHas("target_process=app", "target_name=");
        Read.of("<13>1 - - - - - -").assertHas("syslog.priority=13", "message=");
        Read.of("<189>12: *Mar  9 15:07:58.250 CET: %SYS-5-CONFIG_I: changed")
                .assertHas("creation_time=2026-03-09T14:07:58.250Z", "message=%SYS-5-CONFIG_I: changed");
    }

    @Test
    void structuredDataHasEscapesAndEndsWhereTheMessageBegins() {
        Read.of("<13>1 - h a - - [x@1 a=\"[b\\] \\\"c\\\" d\\\\e\\f\" n=\"1\" n=\"2\"][y] [not data]")
                .assertHas(
                        "syslog.data.x@1.a=[b] \"c\" d\\e\\f",
                        "syslog.data.x@1.n=1, 2",
                        "syslog.data.y=true",
                        "message=[not data]");
        Read.of("<13>1 - h snort - - [1:2:3] x [Priority: 1] {ICMP} 192.0.2.1 -> 192.0.2.2")
                .assertHas("signature_id=2");
    }

    @Test
    void sshdsClientCannotChooseItsAddress() {
        Read.of(
                        HEADER
                                + "sshd-session[7]: Failed password for invalid user x from 10.0.0.1 port 1 from 2001:DB8::0:7 port 40000 ssh2")
                .assertHas(
                        "source_address=2001:db8::7",
                        "source_port=40000",
                        "target_user=x from 10.0.0.1 port 1",
                        "outcome=failure");
        Read.of(HEADER + "sshd[7]: Invalid user CEF:0|a|b|1|2|x|9|src=10.0.0.1 from 192.0.2.1 port 5")
                .assertHas("event_type=log", "source_address=192.0.2.1");
        Read.of(HEADER + "sshd[7]: Received disconnect from ::1: 11: Bye").assertHas("source_address=::1");
        Read.of(HEADER + "sshd[7]: Accepted publickey for é.o-k from 192.0.2.1 port 5 ssh2: RSA x")
                .assertHas("target_user=é.o-k", "method=publickey", "outcome=success", "target_process=sshd");
    }

    @Test
    void aRepeatedMessageIsReadLikeTheFirst() {
        Read.of(HEADER + "sshd[7]: message repeated 4 times: [ Failed password for root from 192.0.2.1 port 5 ssh2]")
                .assertHas(
                        "repeated=4",
                        "target_user=root",
                        "message=Failed password for root from 192.0.2.1 port 5 ssh2");
        Read.of(
                        HEADER
                                + "snort: message repeated 2 times: [ [1:2:3] x [Priority: 1] {TCP} 192.0.2.1:1 -> 192.0.2.2:80]")
                .assertHas("repeated=2", "target_port=80");
    }

    @Test
    void sudoAndPam() {
        Read.of(HEADER + "sudo:   ada : TTY=pts/0 ; PWD=/a b ; USER=root ; ENV=A=1 ; COMMAND=/bin/sh -c a ; b")
                .assertHas(
                        "source_user=ada",
                        "target_user=root",
                        "pwd=/a b",
                        "command=/bin/sh -c a ; b",
                        "outcome=success");
        Read.of(HEADER + "sudo: bob : user NOT in sudoers ; TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls")
                .assertHas("outcome=failure", "reason=user NOT in sudoers");
        Read.of(HEADER + "su: pam_unix(su-l:session): session opened for user root(uid=0) by ada(uid=1000)")
                .assertHas("target_user=root", "target_userid=0", "source_user=ada", "target_service=su-l");
        Read.of(
                        HEADER
                                + "sshd[7]: pam_unix(sshd:auth): authentication failure; logname= uid=0 euid=0 tty=ssh ruser= rhost=192.0.2.1.example.net  user=root")
                .assertHas("source_name=192.0.2.1.example.net", "source_address=", "target_user=root");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "6-302013: Built inbound TCP connection 1 for out:2001:db8::1/4000 (2001:db8::1/4000)(LOCAL\\a) to in:192.0.2.2/80 (192.0.2.2/80)",
                "6-302013: Built outbound TCP connection 1 for out:192.0.2.2/80 (192.0.2.2/80) to in:2001:db8::1/4000 (2001:db8::1/4000)",
                "4-106023: Deny tcp src out:2001:db8::1/4000 dst in:192.0.2.2/80 by access-group \"a\" [0x0, 0x0]",
                "6-106100: access-list a denied tcp out/2001:db8::1(4000) -> in/192.0.2.2(80) hit-cnt 1",
                "2-106001: Inbound TCP connection denied from 2001:db8::1/4000 to 192.0.2.2/80 flags SYN on interface out"
            })
    void ciscoAsaNamesTheCallerAsTheSource(String message) {
        Read.of("<166>Mar 09 2026 14:07:58 fw : %ASA-" + message)
                .assertHas(
                        "source_address=2001:db8::1",
                        "source_port=4000",
                        "target_address=192.0.2.2",
                        "target_port=80",
                        "signature_id=" + message.substring(2, 8),
                        "creation_time=2026-03-09T14:07:58Z",
                        "event_type=log");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CEF:0|a|b|1|2|x|3|src=192.0.2.1",
                "LEEF:1.0|a|b|1|x|src=192.0.2.1\tsev=3",
                "{\"ts\":1773065278,\"id.orig_h\":\"192.0.2.1\"}",
                "{ \"timestamp\" : \"03/09-14:07:58.0\", \"src_ap\" : \"192.0.2.1:1\" }",
                "03/09-14:07:58.0 ,1,2,3,\"x\",TCP,192.0.2.1,1,192.0.2.2,2",
                "03/09-14:07:58.0 [**] [1:2:3] x [**] {ICMP} 192.0.2.1 -> 192.0.2.2",
                "%ASA-4-400014: IDS:2004 ICMP echo request from 192.0.2.1 to 192.0.2.2 on interface out",
                "<Event><System><EventID>4625</EventID></System><EventData><Data Name='IpAddress'>192.0.2.1</Data></EventData></Event>",
                "<IDMEF-Message><Alert><Analyzer/><Source><Node><Address category='ipv4-addr'><address>192.0.2.1</address></Address></Node></Source></Alert></IDMEF-Message>"
            })
    void anyRecordReadsTheSameInsideSyslog(String record) {
        Map<String, String> bare = Read.of(record).only();
        assertThat(bare).containsEntry("source_address", "192.0.2.1");
        for (String header : List.of(HEADER, HEADER + "relay[1]: ", "<13>1 2026-03-09T14:07:58Z web relay - - - ")) {
            assertThat(Read.of(header + record).only())
                    .containsAllEntriesOf(bare)
                    .containsEntry("creation_time", "2026-03-09T14:07:58Z");
        }
    }

    @Test
    void aDayThatDoesNotExistRejectsOnlyItsLine() {
        Read read = Read.of("Feb 28 10:00:00 h a: x\nFeb 29 10:00:00 h a: x\nMar  1 10:00:00 h a: x\n");
        assertThat(read.lines()).containsExactly(1L, 3L);
        assertThat(read.rejections().get(0).reason()).contains("does not exist in 2026", "--year");
    }
}
