package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.api.SalException;

class PatternsTest {
    private static final String PATTERNS = """
            - name: vault
              match: '%{DATA:creation_time} \\| (?<outcome>ok|denied) %{USER:target_user} from %{IP:source_address}(:%{INT:source_port})?'
              time-format: dd/MM/yyyy HH:mm
              set: {prod_name: vault}
            - program: door
              match:
                - 'forced at gate %{INT:gate}'
                - 'broken at gate %{INT:gate}'
              set: {classification_text: Door opened by force, severity: high}
            """;

    private static Read read(String patterns, String text) {
        return Read.with(text.getBytes(UTF_8), "patterns", patterns);
    }

    @Test
    void aLineOrASyslogMessage() {
        String line = "09/03/2026 14:07 | denied ada from 192.0.2.1:5";
        for (String text : List.of(line, "Mar  9 15:00:00 h vault: " + line)) {
            read(PATTERNS, text)
                    .assertHas(
                            "creation_time=2026-03-09T14:07:00Z",
                            "outcome=denied",
                            "source_port=5",
                            "prod_name=vault",
                            "event_type=log");
        }
        read(PATTERNS, "Mar  9 15:00:00 h door: broken at gate 4")
                .assertHas("event_type=ids", "severity=high", "gate=4", "target_name=h");
        read(PATTERNS, "Mar  9 15:00:00 h other: broken at gate 4").assertHas("event_type=log", "gate=");
    }

    @Test
    void linesThatDoNotFitAreRejectedAlone() {
        Read read = read(PATTERNS, "title\n09/03/2026 14:07 | ok a from ::1\n30/02/2026 14:07 | ok a from ::1\n");
        assertThat(read.lines()).containsExactly(2L);
        assertThat(read.rejections().get(0).reason()).contains("no pattern fits");
        assertThat(read.rejections().get(1).reason()).contains("does not fit the format");
    }

    @Test
    void aPatternThatRunsAwayEndsWithItsLine() {
        Read read = read(
                "- {name: slow, match: '(.*a){20}b|(c|d)*e'}",
                "e\n" + "a".repeat(100) + "\n" + "cd".repeat(500_000) + "\ne");
        assertThat(read.lines()).containsExactly(1L, 4L);
        assertThat(read.rejections()).hasSize(2).allMatch(bad -> bad.reason().contains("'slow' takes too many steps"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{match: '%{IPP:a}'};there is no type IPP",
                "{match: '(a'};no regular expression",
                "{macth: a};Did you mean match?",
                "{name: a};lacks 'match'",
                "{match: a, time-format: 'bb'};no time format"
            })
    void aMistakeIsNamedWithItsLine(String entry, String cause) {
        assertThatThrownBy(() -> read("- match: a\n- " + entry, "a"))
                .isInstanceOf(SalException.class)
                .hasMessageContainingAll("patterns:2:", cause);
    }
}
