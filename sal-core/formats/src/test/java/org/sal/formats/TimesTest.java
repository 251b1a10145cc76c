package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static byte[] fast(String... dates) {
        return Stream.of(dates)
                .map(date -> date + "-12:00:00.000000 [**] [1:1:1] x [**] {ICMP} 10.0.0.1 -> 10.0.0.2\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static List<String> days(Read read) {
        return read.column("creation_time").stream()
                .map(time -> time.substring(0, 10))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-09T14:07:00Z",
                "2026-03-09T16:07:00+02",
                "2026-03-09 14:07",
                "2026/3/9 14:07:00 UTC",
                "09.03.2026 14:07:00",
                "Mar 9, 2026 @ 14:07:00.000",
                "Mon Mar  9 14:07:00 2026",
                "Mon Mar 9 15:07:00 CET 2026",
                "Mon, 09 Mar 2026 09:07:00 -0500",
                "09/Mar/2026:14:07:00 +0000",
                "9th of March 2026 at 2:07 p.m.",
                "09-MAR-26 2:07:00 PM",
                "Mar 09 2026 22:07:00 GMT+08:00",
                "Mon Mar 09 2026 15:07:00 GMT+0100 (Central European Standard Time)",
                "Mar 9 14:07:00",
                "2026-03-09T15:07:00+01:00[Europe/Paris]",
                "2026.03.09 14:07:00,000",
                "20260309T140700Z",
                "20260309140700",
                "/Date(1773065220000)/",
                "1773065220",
                "1773065220.000",
                "1773065220000",
                "1773065220000000",
                "1773065220000000000"
            })
    void spellings(String text) {
        assertThat(Read.of("creation_time\n\"" + text + "\"").only())
                .containsEntry("creation_time", "2026-03-09T14:07:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "03/09/2026 14:07,which number is the day",
        "2026-02-30T00:00:00Z,does not exist",
        "yesterday,is not understood",
        "99260309140700,after the year 2200"
    })
    void aDoubtfulTimeIsRejectedWithItsCause(String text, String cause) {
        assertThat(Read.of("creation_time\n" + text).rejections())
                .singleElement()
                .extracting(Rejection::reason)
                .asString()
                .contains(cause);
    }

    @Test
    void theYearRollsOverAndAStragglerKeepsTheOldOne() {
        Read read = Read.of(fast("12/31", "01/01", "12/31", "01/02", "09/30"));
        assertThat(days(read)).containsExactly("2025-12-31", "2026-01-01", "2025-12-31", "2026-01-02", "2026-09-30");
        assertThat(read.guesses()).containsOnlyKeys("year", "zone");
        assertThat(read.guesses().get("year")).contains("2025");
    }

    @Test
    void theYearRollsOverBetweenChunksToo() {
        String[] dates = Stream.of("06/01", "12/01", "02/01", "09/01", "01/01")
                .flatMap(date -> Collections.nCopies(9000, date).stream())
                .toArray(String[]::new);
        assertThat(days(Read.of(fast(dates))).stream().distinct())
                .containsExactly("2026-06-01", "2026-12-01", "2027-02-01", "2027-09-01", "2028-01-01");
    }

    @Test
    void aGivenZoneAndYearAreNoGuess() {
        Read read = Read.of(
                fast("01/15", "07/15"), new ReadOptions(InputFormat.AUTO, ZoneId.of("Europe/Berlin"), 2020, true));
        assertThat(read.column("creation_time")).containsExactly("2020-01-15T11:00:00Z", "2020-07-15T10:00:00Z");
        assertThat(read.guesses()).isEmpty();
    }

    @Test
    void theOrderOfDayAndMonthComesFromTheUserOrTheColumnAndIsNeverGuessed() {
        byte[] doubtful = "creation_time\n03/09/2026 14:07\n".getBytes(UTF_8);
        assertThat(Read.of(doubtful).rejections().get(0).reason()).contains("--date-order");
        assertThat(days(Read.with(doubtful, "date-order", "dmy"))).containsExactly("2026-09-03");
        assertThat(days(Read.with(doubtful, "date-order", "mdy"))).containsExactly("2026-03-09");
        assertThat(days(Read.of("When,Source IP,Note\n03/09/2026,::1,25/12/2026\n03/13/2026,::1,\n")))
                .containsExactly("2026-03-09", "2026-03-13");
        assertThat(Read.of("creation_time\n03/09/26 14:07\n").rejectedLines()).containsExactly(2L);
    }

    @Test
    void aDateWithoutAYearInsideARecordLiesBeforeTheFileWasWritten() {
        assertThat(days(Read.of("CEF:0|a|b|1|2|x|3|rt=Dec 31 23:59:59\nCEF:0|a|b|1|2|x|3|rt=Jan 01 00:00:01")))
                .containsExactly("2025-12-31", "2026-01-01");
    }

    @Test
    void bothSnortsYears() {
        assertThat(days(Read.of(fast("03/09/24", "24/03/09")))).containsExactly("2024-03-09", "2024-03-09");
    }
}
