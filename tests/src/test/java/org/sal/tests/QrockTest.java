package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.UsageException;
import org.sal.engine.jobs.ModuleRun;

class QrockTest {
    @Property(seed = "1", tries = 300)
    void clustersAreTheComponentsOfThePairwiseDefinitionInAnyOrder(@ForAll long seed) {
        Random random = new Random(seed);
        RandomEvents events = RandomEvents.of(random, List.of("x", "", "7", "-7", "y"), 90);
        Lab lab = new Lab(events.csv(), random.nextInt(1, 40), 2);
        ModuleRun run = lab.run("qrock", events.settings());
        assertThat(lab.lines(run))
                .containsExactlyInAnyOrderElementsOf(Lab.closure(events.rows().size(), events::areNeighbours).stream()
                        .filter(lines -> lines.size() > 1)
                        .toList());
        assertThat(new Lab(events.shuffledCsv(random), 50, 1)
                        .run("qrock", events.settings())
                        .digest())
                .isEqualTo(run.digest());
    }

    @Test
    void eventsWithoutATimeAreLeftOutAndReportedUnlessTimeDoesNotMatter() {
        Lab lab = new Lab(
                "creation_time,event_type,a\n,log,x\n2026-03-09T14:07:58Z,log,x\n,ids,x\n2026-03-09T14:07:58Z,ids,x\n");
        assertThat(lab.lines(lab.run("qrock", "fields=a"))).containsExactly(Set.of(3L, 5L));
        assertThat(lab.run("qrock", "fields=a").result().notes().get(0))
                .startsWith("Left out: 2 events without a time.");
        assertThat(lab.run("rock", "fields=a").result().notes().get(0))
                .startsWith("Left out: 2 events without a time.");
        assertThat(lab.lines(lab.run("qrock", "fields=a", "gap=none"))).containsExactly(Set.of(2L, 3L, 4L, 5L));
    }

    @Test
    void equalEventsWithTooFewValuesAreNoCluster() {
        Lab lab = new Lab("creation_time,classification_text\n" + "2026-01-01T00:00:00Z,x\n".repeat(3));
        assertThat(lab.run("qrock").result().findings()).isEmpty();
        assertThatThrownBy(() -> lab.run("qrock", "fields=none"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("at least one field");
    }

    @Property(seed = "2", tries = 30)
    void theJobSurvivesBeingSentAsBytes(@ForAll long seed) {
        RandomEvents events = RandomEvents.of(new Random(seed), List.of("x", "", "7", "-7", "y"), 90);
        Lab lab = new Lab(events.csv());
        assertThat(OverTheWire.run(lab, "qrock", events.settings()).digest())
                .isEqualTo(lab.run("qrock", events.settings()).digest());
    }
}
