package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.Result;
import org.sal.engine.jobs.ModuleRun;

class IncidentsTest {
    private static final String HEADER =
            "creation_time,classification_text,severity,source_address,target_address,target_name\n";

    @Property(seed = "1", tries = 25)
    void everyAlertIsInOneIncidentOrInTheNoiseWhateverTheOrder(@ForAll Random random) {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            int signature = random.nextBoolean() ? 0 : random.nextInt(60);
            int host = random.nextInt(6);
            rows.add((1_773_000_000 + 120 * random.nextInt(900)) + ",Signature " + signature + ","
                    + List.of("", "low", "high").get(signature % 3) + ","
                    + List.of("", "10.0.0." + random.nextInt(6), "192.0.2." + random.nextInt(30))
                            .get(random.nextInt(3)) + ","
                    + List.of("10.0.0." + host + ",", ",host" + host, "10.0.0." + host + ",host" + host)
                            .get(random.nextInt(3))
                    + "\n");
        }
        Lab lab = new Lab(HEADER + String.join("", rows));
        ModuleRun incidents = lab.run("incidents");
        List<Set<Long>> noise = lab.lines(lab.run("incidents", "show=noise"));
        assertThat(noise).isNotEmpty();
        assertThat(Stream.concat(lab.lines(incidents).stream(), noise.stream())
                        .flatMap(Set::stream)
                        .sorted())
                .isEqualTo(LongStream.range(2, 402).boxed().toList());
        Collections.shuffle(rows, random);
        assertThat(new Lab(HEADER + String.join("", rows), 1000, 1)
                        .run("incidents")
                        .digest())
                .isEqualTo(incidents.digest());
        assertThat(new Lab(HEADER + String.join("", rows).replace("high", "low"))
                        .run("incidents")
                        .digest())
                .isNotEqualTo(incidents.digest());
    }

    @Test
    void logsAreCountedButEnterNoIncident() {
        Result result = new Lab("creation_time,event_type\n2026-03-09T14:07:58Z,log\n")
                .run("incidents")
                .result();
        assertThat(result.findings()).isEmpty();
        assertThat(result.notes()).anyMatch(note -> note.contains("logs") && note.contains("1 event"));
    }
}
