package org.sal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CefAndLeefTest {
    private static final String CEF = "CEF:0|Acme|Wall|1.0|7|Probe|8|";
    private static final String LEEF = "LEEF:2.0|Acme|Wall|1.0|Probe|";

    @Test
    void cefsHeaderAndKeys() {
        Read.of(
                        "CEF:1|A\\|B|Wall|1.0|7|a \\\\ b = c|Very-High|rt=Mar 09 2026 15:07:58 GMT+01:00 src=192.0.2.1 spt=1 proto=6 dhost=web duser=ada cnt=2")
                .assertHas(
                        "cef.vendor=A|B",
                        "prod_name=Wall",
                        "classification_text=a \\ b = c",
                        "severity=critical",
                        "creation_time=2026-03-09T14:07:58Z",
                        "protocol=TCP",
                        "target_name=web",
                        "target_user=ada",
                        "event_type=ids",
                        "src=");
        Read.of("CEF:0|a|b|1|13|traffic:forward close|3").assertHas("event_type=log", "severity=low");
    }

    @Test
    void valuesWithEqualsSignsOrNothing() {
        Read.of(CEF + "request=/a?b=1&c=2 msg=key YQ== end dpt=80 act=")
                .assertHas("request=/a?b=1&c=2", "msg=key YQ== end", "target_port=80", "act=");
        Read.of(LEEF + "url=/a?b=1&c=2\tmsg=a\tb\tdstPort=80\tact=")
                .assertHas("url=/a?b=1&c=2", "msg=a\tb", "target_port=80", "act=");
    }

    @Test
    void whatIsNoAddressOrTimeStaysUnderItsName() {
        Read read = Read.of("Mar  9 14:07:58 h " + CEF + "src=web rt=2026-02-30T00:00:00Z");
        read.assertHas("source_address=", "src=web", "creation_time=2026-03-09T14:07:58Z", "rt=2026-02-30T00:00:00Z");
        assertThat(read.guesses().get("time")).contains("'rt'", "does not exist");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"§\t", "|§\t", "^|§^", "x5E|§^", "0x5e|§^", "x09|§\t", "||§|", "§|", "§#011", "§ ", "x00A6|§¦"})
    void leefsDelimiters(String fieldAndDelimiter) {
        String[] parts = fieldAndDelimiter.split("§", -1);
        Read.of(LEEF + parts[0] + String.join(parts[1], "src=192.0.2.1", "dstPort=22", "usrName=a b", "sev=9"))
                .assertHas(
                        "source_address=192.0.2.1",
                        "target_port=22",
                        "source_user=a b",
                        "severity=critical",
                        "classification_text=Probe");
    }

    @Test
    void leefStatesItsTimesFormat() {
        Read.of(LEEF + "devTime=30/12/2024 08:15\tdevTimeFormat=dd/MM/YYYY HH:mm")
                .assertHas("creation_time=2024-12-30T08:15:00Z");
        Read.of(LEEF + "devTime=1773065278000\tdevTimeFormat=epoch").assertHas("creation_time=2026-03-09T14:07:58Z");
    }

    @Test
    void aTornLineIsRejectedButAQuotedMarkerIsNot() {
        for (String whole : List.of(
                CEF + "act=drop src=192.0.2.1 dpt=22 msg=probe",
                LEEF + "act=drop\tsrc=192.0.2.1\tdstPort=22\tmsg=probe")) {
            Read read = Read.of(whole.substring(0, 15) + whole + "\n" + whole.substring(0, whole.length() - 2) + whole
                    + "\n" + whole + " CEF:0|a LEEF:1.0|b");
            assertThat(read.rejectedLines()).containsExactly(1L, 2L);
            assertThat(read.lines()).containsExactly(3L);
        }
    }

    @Test
    void aCutHeaderIsRejected() {
        assertThat(Read.of(CEF + "\nCEF:0|Acme|Wa\n").rejections().get(0).reason())
                .contains("after 2 of its 7 fields");
    }

    @Property(seed = "5", tries = 500)
    void cefGivesBackTheValuesThatWereEscaped(@ForAll Random random) {
        List<String> pieces = List.of("a", " b", "=", "\\", "|", "\n.", " k=v", "é", "\\n");
        Map<String, String> values = new HashMap<>();
        StringBuilder line = new StringBuilder(CEF);
        for (int key = 0; key < 5; key++) {
            String value = "x"
                    + random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            values.put("k" + key, value);
            line.append("k" + key + "="
                    + value.replace("\\", "\\\\").replace("=", "\\=").replace("\n", "\\n") + " ");
        }
        assertThat(Read.of(line.toString()).only()).containsAllEntriesOf(values).doesNotContainKey("k");
    }
}
