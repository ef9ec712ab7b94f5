package dev.tributary.operators.unit;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Units;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.mapping.Concept;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The function {@code convert_unit} of expressions and views. Any thread may call it. */
public final class UnitConverter {
    /** Its name in SQL. */
    public static final String FUNCTION = "convert_unit";

    /** A {@code double precision} holds this many exactly. */
    private static final MathContext RESULT_DIGITS = new MathContext(15);

    private static final int REMEMBERED = 4096;
    private static final int LONGEST_QUOTE = 40;
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,99}(\\.\\d{0,99})?|\\.\\d{1,99})([eE][-+]?\\d{1,2})?");
    private static final Pattern ANNOTATION = Pattern.compile("\\{[^{}]*}");

    /** The way between degrees Celsius and Fahrenheit is listed under this concept, and holds for any other too. */
    private static final String TEMPERATURE = "body temperature";

    private static final Ontology TERMS = new Ontology(BuiltIn.concepts(List.of()), List.of());
    private static final LoadingCache<Route, UnaryOperator<BigDecimal>> ROUTES =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build(CacheLoader.from(UnitConverter::find));
    private static final LoadingCache<String, Optional<UcumUnit>> UNITS =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build(CacheLoader.from(UcumUnit::read));

    private record Route(String from, String to, String analyte) {}

    private UnitConverter() {}

    /** Converts between units for which it does not matter what is measured. */
    public static @Nullable BigDecimal convert(@Nullable String value, @Nullable String from, @Nullable String to) {
        return convert(value, from, to, null);
    }

    /**
     * The value in the unit {@code to}, or null for a null or blank one.
     *
     * @param analyte what is measured, by a term of the built-in ontology
     * @throws UnconvertibleValue if the result would be a guess
     */
    public static @Nullable BigDecimal convert(
            @Nullable String value, @Nullable String from, @Nullable String to, @Nullable String analyte) {
        if (value == null || value.isBlank()) {
            return null;
        }
        if (!isNumber(value)) {
            throw new UnconvertibleValue(quote(value) + " is not a number.");
        }
        return ROUTES.getUnchecked(new Route(text(from), text(to), text(analyte)))
                .apply(new BigDecimal(value.strip()))
                .stripTrailingZeros();
    }

    public static boolean isNumber(String value) {
        return NUMBER.matcher(value.strip()).matches();
    }

    public static boolean isUnit(String text) {
        return UNITS.getUnchecked(text).isPresent();
    }

    private static UnaryOperator<BigDecimal> find(Route route) {
        if (route.from.equals(route.to)) {
            return UnaryOperator.identity();
        }
        if (route.from.isEmpty() || route.to.isEmpty()) {
            return new Refusing(
                    route.from.isEmpty()
                            ? "The value has no unit, so it cannot be converted to " + quote(route.to) + "."
                            : "There is no unit to convert " + quote(route.from) + " to.");
        }
        Optional<UcumUnit> from = UNITS.getUnchecked(route.from);
        Optional<UcumUnit> to = UNITS.getUnchecked(route.to);
        if (from.isEmpty() || to.isEmpty()) {
            return new Refusing("The unit " + quote(from.isEmpty() ? route.from : route.to)
                    + " is not known. Write it as a UCUM code, such as mg/dL.");
        }
        String failure = "Cannot convert " + quote(route.from) + " to " + quote(route.to);
        if (annotationsDiffer(route)) {
            return new Refusing(failure + ": they count different things.");
        }
        if (from.get().convertsTo(to.get())) {
            return value -> from.get().convert(value, to.get()).round(RESULT_DIGITS);
        }
        Concept analyte = TERMS.listed(Words.of(route.analyte));
        return byAnalyte(from.get(), to.get(), analyte)
                .orElseGet(() -> new Refusing(failure
                        + (route.analyte.isEmpty()
                                ? " without an analyte."
                                : analyte == null
                                        ? ": the analyte " + quote(route.analyte) + " is not known."
                                        : ": no factor between them is known for " + analyte.name() + ".")));
    }

    /** Goes by way of two units between which the ontology has a factor for the analyte, such as its molar mass. */
    private static Optional<UnaryOperator<BigDecimal>> byAnalyte(
            UcumUnit from, UcumUnit to, @Nullable Concept analyte) {
        Set<String> concepts = Set.copyOf(List.of(TEMPERATURE, analyte == null ? TEMPERATURE : analyte.name()));
        for (Units.Change change : Units.between("", "", concepts)) {
            Optional<UcumUnit> entry = UNITS.getUnchecked(change.from()).filter(from::convertsTo);
            Optional<UcumUnit> exit = UNITS.getUnchecked(change.to()).filter(to::convertsTo);
            if (entry.isPresent() && exit.isPresent()) {
                UnaryOperator<BigDecimal> across = change.conversion().compile();
                return Optional.of(value -> exit.get()
                        .convert(across.apply(from.convert(value, entry.get())), to)
                        .round(RESULT_DIGITS));
            }
        }
        return Optional.empty();
    }

    /** UCUM ignores what stands in braces, but a D-dimer in ng{FEU}/mL is twice that in ng{DDU}/mL. */
    private static boolean annotationsDiffer(Route route) {
        List<String> from = annotations(route.from);
        List<String> to = annotations(route.to);
        return !from.isEmpty() && !to.isEmpty() && !from.equals(to);
    }

    private static List<String> annotations(String unit) {
        return ANNOTATION.matcher(unit).results().map(MatchResult::group).toList();
    }

    private static String text(@Nullable String text) {
        return Objects.requireNonNullElse(text, "").strip();
    }

    private static String quote(String text) {
        return '"' + StringUtils.abbreviate(text, LONGEST_QUOTE) + '"';
    }

    /** The route of units that do not convert. It is remembered like any other. */
    private record Refusing(String reason) implements UnaryOperator<BigDecimal> {
        @Override
        public BigDecimal apply(BigDecimal value) {
            throw new UnconvertibleValue(reason);
        }
    }
}
