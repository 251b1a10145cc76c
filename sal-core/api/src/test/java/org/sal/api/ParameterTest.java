package org.sal.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterTest {
    @ParameterizedTest
    @CsvSource({
        "60s,60000000",
        "5m,300000000",
        "3h,10800000000",
        "7d,604800000000",
        "250ms,250000",
        "none,9223372036854775807",
        "0s,",
        "60,",
        "-1s,",
        "99999999999999999999d,"
    })
    void durations(String text, Long micros) {
        assertThat(Parameter.duration("gap", "1s", "").parse(text, List.of())).isEqualTo(Optional.ofNullable(micros));
    }

    @Test
    void numbersKeepToTheirRange() {
        assertThat(Parameter.whole("n", 1, 1, 9, "").parse("9", List.of())).contains(9);
        assertThat(Parameter.whole("n", 1, 1, 9, "").parse("4294967297", List.of()))
                .isEmpty();
        assertThat(Parameter.decimal("t", "0", "0", "1", "").parse(".73", List.of()))
                .contains(new BigDecimal("0.73"));
        assertThat(Parameter.decimal("t", "0", "0", "1", "").parse("1.01", List.of()))
                .isEmpty();
    }

    @Test
    void fieldsAreTrimmedAndNeverEmpty() {
        Parameter<List<String>> fields = Parameter.fields("fields", "a", "");
        assertThat(fields.parse("a, b,a", List.of())).contains(List.of("a", "b"));
        assertThat(fields.parse("none", List.of())).contains(List.of());
        assertThat(fields.parse("a,,b", List.of())).isEmpty();
    }
}
