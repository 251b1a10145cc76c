package org.sal.modules.hmm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.modules.network.Condensation;

/**
 * Decodes one sequence, for {@code scripts/measure_viterbi.py}. It reads three lines of numbers: the ends of the edges, each state's
 * weights of the symbols, and the observations. It prints the median milliseconds and the path's log probability.
 */
public final class ViterbiTimes {
    private static final int RUNS = 7;

    private ViterbiTimes() {}

    public static void main(String[] arguments) {
        int states = Integer.parseInt(arguments[0]);
        int[][] input = new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(line -> Stream.of(line.split(" ", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .toArray(int[][]::new);
        List<List<Integer>> successors =
                Stream.<List<Integer>>generate(ArrayList::new).limit(states).toList();
        for (int end = 0; end < input[0].length; end += 2) {
            successors.get(input[0][end]).add(input[0][end + 1]);
        }
        double[] millis = new double[RUNS];
        long logProbability = 0;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            logProbability = decode(successors, logsOf(input[1], states), input[2]);
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        System.out.println(millis[RUNS / 2] + " " + (double) logProbability / Logs.ONE);
    }

    /** By symbol and state. */
    private static long[][] logsOf(int[] weights, int states) {
        int symbols = weights.length / states;
        long[][] logs = new long[symbols][states];
        for (int state = 0; state < states; state++) {
            double sum = Arrays.stream(weights, state * symbols, (state + 1) * symbols)
                    .sum();
            for (int symbol = 0; symbol < symbols; symbol++) {
                logs[symbol][state] = Logs.of(weights[state * symbols + symbol] / sum);
            }
        }
        return logs;
    }

    private static long decode(List<List<Integer>> successors, long[][] logs, int[] observations) {
        Viterbi.Emissions emissions = (time, scores) -> {
            for (int state = 0; state < scores.length; state++) {
                scores[state] += logs[observations[time]][state];
            }
        };
        return new Viterbi(
                        new Condensation(successors),
                        IntStream.range(0, successors.size()).boxed().toList())
                .decode(observations.length, emissions, done -> {})
                .logProbability();
    }
}
