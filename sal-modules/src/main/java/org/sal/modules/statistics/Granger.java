package org.sal.modules.statistics;

import java.util.List;

/** Granger's test: whether one series' past improves the least-squares forecast of another from its own past. */
final class Granger {
    static final int LAGS = 5;
    private static final double LEAST_SHARE_UNEXPLAINED = 1e-9;

    private Granger() {}

    /** Works on covariances alone, so minutes without alerts cost nothing. */
    static double surprise(Minutes cause, Minutes effect, long minutes) {
        double[][] matrix = covariances(cause, effect, minutes);
        double floor = Math.max(1, matrix[2 * LAGS][2 * LAGS]) * LEAST_SHARE_UNEXPLAINED;
        double alone = Math.max(floor, regressOut(matrix, 0, floor));
        double together = Math.max(floor, regressOut(matrix, LAGS, floor));
        return Surprise.chiSquared((minutes - 2 * LAGS - 1) * StrictMath.log(alone / together), LAGS);
    }

    /** The variables are the effect's lags, the cause's lags, and the effect now. */
    private static double[][] covariances(Minutes cause, Minutes effect, long minutes) {
        List<Minutes> series = List.of(effect, cause);
        long[][][] products = {
            {effect.products(effect, LAGS), effect.products(cause, LAGS)},
            {cause.products(effect, LAGS), cause.products(cause, LAGS)}
        };
        double[][] matrix = new double[2 * LAGS + 1][2 * LAGS + 1];
        for (int row = 0; row < matrix.length; row++) {
            for (int column = 0; column < matrix.length; column++) {
                int one = row / LAGS % 2;
                int other = column / LAGS % 2;
                matrix[row][column] = products[one][other][LAGS + lag(row) - lag(column)]
                        - (double) series.get(one).alerts().length
                                * series.get(other).alerts().length
                                / minutes;
            }
        }
        return matrix;
    }

    private static int lag(int variable) {
        return variable == 2 * LAGS ? 0 : variable % LAGS + 1;
    }

    /** Eliminates one series' lags, and returns the squared error that is left of the effect. */
    private static double regressOut(double[][] matrix, int from, double floor) {
        for (int pivot = from; pivot < from + LAGS; pivot++) {
            for (int row = pivot + 1; row < matrix.length && matrix[pivot][pivot] > floor; row++) {
                double factor = matrix[row][pivot] / matrix[pivot][pivot];
                for (int column = pivot; column < matrix.length; column++) {
                    matrix[row][column] -= factor * matrix[pivot][column];
                }
            }
        }
        return matrix[2 * LAGS][2 * LAGS];
    }
}
