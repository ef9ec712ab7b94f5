package dev.tributary.operators.unit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.fhir.ucum.Component;
import org.fhir.ucum.DefinedUnit;
import org.fhir.ucum.ExpressionParser;
import org.fhir.ucum.Factor;
import org.fhir.ucum.Operator;
import org.fhir.ucum.Symbol;
import org.fhir.ucum.Term;
import org.fhir.ucum.UcumEssenceService;
import org.fhir.ucum.UcumException;
import org.fhir.ucum.UcumModel;
import org.fhir.ucum.Unit;

/**
 * A unit as a multiple of base units. The UCUM library supplies the grammar and the definitions. Its own conversion is not
 * used, because it takes a mole, an equivalent and an international unit for plain numbers, and so converts them into each other.
 *
 * @param powers by base unit. One that cancels stays with the power 0, so that mmol/mol is no percentage.
 */
record UcumUnit(BigDecimal size, Map<String, Integer> powers) {
    private static final MathContext DIGITS = MathContext.DECIMAL128;
    private static final int LONGEST = 64;
    private static final UcumUnit ONE = new UcumUnit(BigDecimal.ONE, Map.of());

    /** How many of one make another depends on the substance. */
    private static final Set<String> AMOUNTS = Set.of("mol", "eq", "osm");

    private static final UcumModel DEFINITIONS = definitions();
    private static final Map<String, String> SPELLINGS = spellings();

    /** Reads a UCUM code or a usual spelling, such as {@code µmol/l}. */
    static Optional<UcumUnit> read(String text) {
        String code = Splitter.on('/')
                .trimResults()
                .splitToStream(text.replace('µ', 'u').replace('μ', 'u'))
                .map(part -> SPELLINGS.getOrDefault(part, SPELLINGS.getOrDefault(part.toLowerCase(Locale.ROOT), part)))
                .collect(joining("/"));
        try {
            return code.isEmpty() || code.length() > LONGEST
                    ? Optional.empty()
                    : Optional.of(parse(code)).filter(unit -> unit.size.signum() > 0);
        } catch (UcumException | ArithmeticException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** Whether a constant factor leads from one to the other, whatever is measured. */
    boolean convertsTo(UcumUnit other) {
        return dimension().equals(other.dimension());
    }

    BigDecimal convert(BigDecimal value, UcumUnit to) {
        return value.multiply(size).divide(to.size, DIGITS);
    }

    private Map<String, Integer> dimension() {
        Map<String, Integer> dimension = new HashMap<>(powers);
        dimension.entrySet().removeIf(base -> base.getValue() == 0 && !AMOUNTS.contains(base.getKey()));
        return dimension;
    }

    private static UcumUnit parse(String code) throws UcumException {
        return of(new ExpressionParser(DEFINITIONS).parse(code));
    }

    private static UcumUnit of(Component component) throws UcumException {
        if (component instanceof Factor factor) {
            return number(BigDecimal.valueOf(factor.getValue()));
        }
        if (component instanceof Symbol symbol) {
            UcumUnit prefix = symbol.hasPrefix()
                    ? number(new BigDecimal(symbol.getPrefix().getValue().asDecimal()))
                    : ONE;
            return ONE.times(prefix.times(of(symbol.getUnit()), 1), symbol.getExponent());
        }
        UcumUnit product = ONE;
        int power = 1;
        for (Term term = (Term) component; term != null; term = term.getTerm()) {
            product = term.hasComp() ? product.times(of(term.getComp()), power) : product;
            power = term.getOp() == Operator.DIVISION ? -1 : 1;
        }
        return product;
    }

    /** UCUM defines an arbitrary unit as 1, and one that is not linear by a function. Each is a base unit here. */
    private static UcumUnit of(Unit unit) throws UcumException {
        if (unit instanceof DefinedUnit defined
                && !defined.isSpecial()
                && !AMOUNTS.contains(unit.getCode())
                && (defined.getClass_().equals("dimless")
                        || !defined.getValue().getUnit().equals("1"))) {
            return number(new BigDecimal(defined.getValue().getValue().asDecimal()))
                    .times(parse(defined.getValue().getUnit()), 1);
        }
        return new UcumUnit(BigDecimal.ONE, Map.of(unit.getCode(), 1));
    }

    private static UcumUnit number(BigDecimal size) {
        return new UcumUnit(size, Map.of());
    }

    private UcumUnit times(UcumUnit other, int power) {
        Map<String, Integer> sum = new HashMap<>(powers);
        other.powers.forEach((base, own) -> sum.merge(base, own * power, Integer::sum));
        return new UcumUnit(size.multiply(other.size.pow(power, DIGITS), DIGITS), sum);
    }

    private static UcumModel definitions() {
        try (InputStream essence = requireNonNull(UcumModel.class.getResourceAsStream("/ucum-essence.xml"))) {
            return new UcumEssenceService(essence).getModel();
        } catch (IOException | UcumException e) {
            throw new IllegalStateException("Cannot read UCUM's definitions", e);
        }
    }

    private static Map<String, String> spellings() {
        Map<String, String> codes = new HashMap<>();
        try {
            for (String line : Resources.readLines(Resources.getResource(UcumUnit.class, "spellings.txt"), UTF_8)) {
                List<String> words =
                        line.startsWith("#") ? List.of() : Splitter.on(' ').splitToList(line);
                words.forEach(word ->
                        codes.put(word.equals(words.get(0)) ? word.toLowerCase(Locale.ROOT) : word, words.get(0)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return codes;
    }
}
