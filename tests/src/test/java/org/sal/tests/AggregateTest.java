package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Grouping;
import org.sal.api.Result;
import org.sal.api.Times;
import org.sal.engine.modules.ModuleRegistry;

class AggregateTest {
    private record Row(int second, String a, String b) {}

    @Property(seed = "1", tries = 100)
    void aggregatesAreTheClosureOfThePairwiseDefinition(@ForAll Random random) {
        List<String> values = List.of("", "x", "7");
        List<Row> rows = Stream.generate(() ->
                        new Row(random.nextInt(200), values.get(random.nextInt(3)), values.get(random.nextInt(3))))
                .limit(random.nextInt(30, 90))
                .toList();
        int gap = random.nextInt(1, 40);
        Lab lab = new Lab(
                "creation_time,a,b\n"
                        + rows.stream()
                                .map(row -> (1_773_000_000 + row.second) + "," + row.a + "," + row.b + "\n")
                                .collect(Collectors.joining()),
                random.nextInt(1, 40),
                2);
        assertThat(lab.lines(lab.run("aggregate", "fields=a,b", "gap=" + gap + "s")))
                .containsExactlyInAnyOrderElementsOf(Lab.closure(
                        rows.size(),
                        (x, y) -> rows.get(x).a.equals(rows.get(y).a)
                                && rows.get(x).b.equals(rows.get(y).b)
                                && Math.abs(rows.get(x).second - rows.get(y).second) < gap));
    }

    @Test
    void aggregatesComeInTimeOrder() {
        Lab lab = new Lab("creation_time,classification_text\n"
                + IntStream.range(0, 50)
                        .mapToObj(row -> (1_773_000_000 + row * 37 % 50 * 100) + ",s" + row % 7 + "\n")
                        .collect(Collectors.joining()));
        List<Long> times = new ArrayList<>();
        AnalysisModule reader = new AnalysisModule() {
            @Override
            public String id() {
                return "reader";
            }

            @Override
            public String description() {
                return "For a test.";
            }

            @Override
            public Reads reads() {
                return Reads.AGGREGATES;
            }

            @Override
            public Result run(Context context) {
                context.aggregates(new Grouping(List.of("classification_text"), Times.MINUTE))
                        .forEach(aggregate -> times.add(aggregate.first()));
                return Result.of(List.of());
            }
        };

        lab.job(new ModuleRegistry(List.of(reader)), "reader").run();

        assertThat(times).hasSize(50).isSorted();
    }

    @Test
    void eventsWithoutATimeAreLeftOutAndReportedUnlessTimeDoesNotMatter() {
        Lab lab = new Lab("creation_time,classification_text\n,x\n2026-03-09T14:07:58Z,x\n,x\n");
        assertThat(lab.lines(lab.run("aggregate"))).containsExactly(Set.of(3L));
        assertThat(lab.run("aggregate").result().notes()).containsExactly("Left out: 2 events without a time.");
        assertThat(lab.lines(lab.run("aggregate", "gap=none"))).containsExactly(Set.of(2L, 3L, 4L));
    }
}
