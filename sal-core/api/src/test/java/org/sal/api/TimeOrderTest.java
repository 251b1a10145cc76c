package org.sal.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimeOrderTest {
    @Property(seed = "1", tries = 200)
    void itIsAStableSortHoweverFarApartTheTimesLie(@ForAll Random random) {
        long[] eras = random.longs(3).map(era -> era >> random.nextInt(64)).toArray();
        List<Aggregate> aggregates = Stream.generate(() -> eras[random.nextInt(eras.length)] + random.nextInt(20))
                .limit(random.nextInt(100))
                .map(time -> new Aggregate(List.of(), new Key(), time, time, 1))
                .toList();

        assertThat(Arrays.stream(TimeOrder.of(aggregates)).boxed().toList())
                .isEqualTo(IntStream.range(0, aggregates.size())
                        .boxed()
                        .sorted(Comparator.comparingLong(
                                index -> aggregates.get(index).first()))
                        .toList());
    }
}
