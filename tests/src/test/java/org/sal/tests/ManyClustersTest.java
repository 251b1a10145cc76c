package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sal.api.Result;

class ManyClustersTest {
    @Test
    void beyondTenThousandClustersOnlyTheLargerHaveAGraphAndANoteSaysSo() {
        String rows = IntStream.range(0, 10_005)
                .mapToObj(n -> (n + ",x\n").repeat(n < 5 ? 2 : 3))
                .collect(Collectors.joining());
        Result result = new Lab("a,b\n" + rows, 5000, 2)
                .run("qrock", "fields=a,b", "threshold=1", "gap=none", "require=none")
                .result();
        assertThat(result.findings())
                .hasSize(10_005)
                .allMatch(finding -> finding.graph().isPresent() == (finding.count() == 3));
        assertThat(result.notes()).singleElement().asString().contains("fewer than 3 events");
    }
}
