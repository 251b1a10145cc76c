package org.sal.modules.hmm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.sal.modules.network.Condensation;

class ViterbiTest {
    private static final int SYMBOLS = 4;

    private static int[] numbers(String text) {
        return text.isEmpty()
                ? new int[0]
                : Stream.of(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    }

    private static Viterbi over(int states, int[] edges) {
        List<List<Integer>> successors =
                Stream.<List<Integer>>generate(ArrayList::new).limit(states).toList();
        for (int i = 0; i < edges.length; i += 2) {
            successors.get(edges[i]).add(edges[i + 1]);
        }
        return new Viterbi(
                new Condensation(successors), IntStream.range(0, states).boxed().toList());
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvFileSource(resources = "/hmmlearn.txt", delimiter = '|')
    void agreesWithHmmlearn(String edges, String emissions, String observations, String path, double logProbability) {
        int[] weights = numbers(emissions);
        int[] symbols = numbers(observations);
        Viterbi.Decoding decoding = over(weights.length / SYMBOLS, numbers(edges == null ? "" : edges))
                .decode(
                        symbols.length,
                        (time, scores) -> {
                            for (int state = 0; state < scores.length; state++) {
                                scores[state] += Logs.of((double) weights[state * SYMBOLS + symbols[time]]
                                        / Arrays.stream(weights, state * SYMBOLS, (state + 1) * SYMBOLS)
                                                .sum());
                            }
                        },
                        done -> {});
        assertThat(decoding.states())
                .isEqualTo(Arrays.stream(numbers(path)).boxed().toList());
        assertThat((double) decoding.logProbability() / Logs.ONE)
                .isCloseTo(logProbability, org.assertj.core.data.Offset.offset(1e-5));
    }

    /** Emissions of only two values make ties common. */
    @Property(seed = "1", tries = 300)
    void equalsTheTextbookAlgorithmOnTheClosureTiesIncluded(@ForAll Random random) {
        int states = random.nextInt(1, 9);
        int[] edges = random.ints(2L * random.nextInt(12), 0, states).toArray();
        long[][] emissions = Stream.generate(() -> random.longs(states, -1, 1)
                        .map(value -> value * Logs.ONE)
                        .toArray())
                .limit(random.nextInt(1, 30))
                .toArray(long[][]::new);
        BitSet[] reach = Stream.generate(BitSet::new).limit(states).toArray(BitSet[]::new);
        for (int round = 0; round <= states; round++) {
            IntStream.range(0, states).forEach(state -> reach[state].set(state));
            for (int i = 0; i < edges.length; i += 2) {
                reach[edges[i]].or(reach[edges[i + 1]]);
            }
        }
        long[][] scores = new long[emissions.length][states];
        int[][] cameFrom = new int[emissions.length][states];
        for (int time = 0; time < emissions.length; time++) {
            for (int to = 0; to < states; to++) {
                long best = time == 0 ? Logs.of(1.0 / states) : Long.MIN_VALUE;
                for (int from = 0; from < states && time > 0; from++) {
                    long score = scores[time - 1][from] + Logs.of(1.0 / reach[from].cardinality());
                    if (reach[from].get(to) && score >= best) {
                        best = score;
                        cameFrom[time][to] = from;
                    }
                }
                scores[time][to] = best + emissions[time][to];
            }
        }
        long[] last = scores[emissions.length - 1];
        long most = Arrays.stream(last).max().orElseThrow();
        int[] path = new int[emissions.length];
        path[path.length - 1] = IntStream.range(0, states)
                .filter(state -> last[state] == most)
                .findFirst()
                .orElseThrow();
        for (int time = path.length - 1; time > 0; time--) {
            path[time - 1] = cameFrom[time][path[time]];
        }

        Viterbi.Decoding decoding = over(states, edges)
                .decode(
                        emissions.length,
                        (time, sums) -> Arrays.setAll(sums, state -> sums[state] + emissions[time][state]),
                        done -> {});
        assertThat(decoding.states()).isEqualTo(Arrays.stream(path).boxed().toList());
        assertThat(decoding.logProbability()).isEqualTo(most);
    }
}
