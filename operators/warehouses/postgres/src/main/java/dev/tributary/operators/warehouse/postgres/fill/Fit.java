package dev.tributary.operators.warehouse.postgres.fill;

import static java.util.stream.Collectors.joining;

import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * What the real values of a column say about its missing ones. {@code tributary.fit} holds it as JSON.
 *
 * @param low the least real value rounded up, below which no filled one goes
 * @param decimals how many a filled value is rounded to
 * @param coefficients by predictor; none for the mean, which also serves a row that lacks a predictor
 */
record Fit(
        BigDecimal mean,
        BigDecimal low,
        BigDecimal high,
        int decimals,
        BigDecimal intercept,
        Map<String, BigDecimal> coefficients) {
    /** Leaves out NaN, the infinities and whatever is too vast to be squared. */
    private static final String NUMBER = "'^-?[0-9]{1,40}(\\.[0-9]{1,60})?([eE][-+]?[0-9]{1,2})?$'";

    /** The bounds are rounded inward, at this digit of the distance between them. */
    private static final int RANGE_DIGITS = 2;

    private static final MathContext DIGITS = new MathContext(14);

    /** The number in a cell's text, or NULL. */
    static String number(String text) {
        return "CASE WHEN " + text + " ~ " + NUMBER + " THEN (" + text + ")::numeric END";
    }

    /** The select list from which {@link #read} makes a fit, over {@code x0} and its predictors {@code x1} and on. */
    static String moments(int predictors) {
        StringJoiner list = new StringJoiner(", ").add("avg(x0), min(x0), max(x0), max(scale(x0))");
        String complete = IntStream.rangeClosed(0, predictors)
                .mapToObj(i -> "x" + i)
                .collect(joining(", ", " FILTER (WHERE num_nulls(", ") = 0)"));
        list.add("count(*)" + complete);
        for (int i = 0; predictors > 0 && i <= predictors; i++) {
            list.add("avg(x" + i + ")" + complete);
            for (int j = 0; j <= i; j++) {
                list.add("covar_pop(x" + i + ", x" + j + ")" + complete);
            }
        }
        return list.toString();
    }

    /** Empty if the column has no real value. */
    static Optional<Fit> read(ResultSet row, ColumnType type, List<String> predictors) throws SQLException {
        BigDecimal mean = row.getBigDecimal(1);
        if (mean == null) {
            return Optional.empty();
        }
        Map<String, BigDecimal> coefficients = new LinkedHashMap<>();
        BigDecimal intercept = mean;
        int size = predictors.size() + 1;
        if (size > 1 && row.getLong(5) > size) {
            BigDecimal[] means = new BigDecimal[size];
            double[][] covariance = new double[size][size];
            int column = 6;
            for (int i = 0; i < size; i++) {
                means[i] = row.getBigDecimal(column++);
                for (int j = 0; j <= i; j++) {
                    covariance[i][j] = row.getDouble(column++);
                    covariance[j][i] = covariance[i][j];
                }
            }
            double[] slopes = slopes(covariance);
            intercept = means[0];
            for (int i = 1; i < size; i++) {
                BigDecimal slope = BigDecimal.valueOf(slopes[i - 1]).round(DIGITS);
                coefficients.put(predictors.get(i - 1), slope);
                intercept = intercept.subtract(slope.multiply(means[i]));
            }
        }
        boolean fixedScale = type.kind() == Kind.INTEGER || type.sql().startsWith("numeric(");
        int scale = type.sql().contains(",") ? Integer.parseInt(type.sql().replaceAll(".*,|\\)", "")) : 0;
        int decimals = fixedScale ? scale : row.getInt(4) + 2;
        BigDecimal low = row.getBigDecimal(2);
        BigDecimal high = row.getBigDecimal(3);
        BigDecimal range = high.subtract(low);
        // The extremes are some row's values, and the fit outlives the row.
        int scaleOfBounds = RANGE_DIGITS - (range.precision() - range.scale());
        return Optional.of(new Fit(
                mean,
                low.setScale(scaleOfBounds, RoundingMode.CEILING).min(mean),
                high.setScale(scaleOfBounds, RoundingMode.FLOOR).max(mean),
                decimals,
                intercept.setScale(decimals + DIGITS.getPrecision(), RoundingMode.HALF_EVEN),
                coefficients));
    }

    /** Least squares on standardised predictors, by a pseudo-inverse, so that constant and redundant ones do no harm. */
    private static double[] slopes(double[][] covariance) {
        int size = covariance.length - 1;
        double[] spread = IntStream.rangeClosed(1, size)
                .mapToDouble(i -> covariance[i][i] > 0 ? Math.sqrt(covariance[i][i]) : 1)
                .toArray();
        DMatrixRMaj correlation = new DMatrixRMaj(size, size);
        DMatrixRMaj target = new DMatrixRMaj(size, 1);
        for (int i = 0; i < size; i++) {
            target.set(i, 0, covariance[0][i + 1] / spread[i]);
            for (int j = 0; j < size; j++) {
                correlation.set(i, j, covariance[i + 1][j + 1] / spread[i] / spread[j]);
            }
        }
        DMatrixRMaj inverse = new DMatrixRMaj(size, size);
        CommonOps_DDRM.pinv(correlation, inverse);
        DMatrixRMaj solution = CommonOps_DDRM.mult(inverse, target, null);
        return IntStream.range(0, size)
                .mapToDouble(i -> solution.get(i) / spread[i])
                .toArray();
    }

    /** The SQL for a filled cell's text, given that for the text of a column's real value. */
    String sql(UnaryOperator<String> cell) {
        StringJoiner sum = new StringJoiner(" + ").add(intercept.toPlainString());
        coefficients.forEach((name, slope) -> sum.add(slope.toPlainString() + " * " + number(cell.apply(name))));
        String estimate =
                coefficients.isEmpty() ? mean.toPlainString() : "coalesce(" + sum + ", " + mean.toPlainString() + ")";
        return "trim_scale(round(greatest(" + low.toPlainString() + ", least(" + high.toPlainString() + ", " + estimate
                + "))::numeric, " + decimals + "))::text";
    }
}
