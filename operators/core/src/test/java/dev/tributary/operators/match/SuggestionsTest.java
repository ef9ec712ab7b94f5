package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.rule.Conversion;
import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest {
    private static Sample clinic(String source) {
        return new Sample(source + ".patient")
                .key("id")
                .numbers("heart_rate", 55, 100)
                .numbers("height", 150, 200);
    }

    private static Suggestion.Rule pin(Sample first, Sample second) {
        List<Suggestion> pins = new Decisions().admit(first, second).suggestions(Suggestion.Kind.PIN);
        assertThat(pins).hasSize(1);
        return pins.get(0).rule();
    }

    @ParameterizedTest
    @CsvSource({
        "weight_kg, 50, 100, weight_lb, 110, 220, 0.45359237 0",
        "glucose, 80, 160, glucose, 4, 9, 18.016 0",
        "cholesterol, 4, 8, chol, 150, 290, 1/38.67 0",
        "temp_c, 36, 41, temp_f, 97, 105, 5/9 -160/9",
        "fee, 20, 90, fee, 2000, 9000, 0.01 0"
    })
    void anotherUnitIsProposedWithItsFactor(
            String name, int low, int high, String other, int least, int most, String conversion) {
        assertThat(pin(clinic("a").numbers(name, low, high), clinic("b").numbers(other, least, most))
                        .conversion())
                .isEqualTo(
                        new Conversion(conversion.split(" ", -1)[0], conversion.split(" ", -1)[1]));
    }

    @Test
    void noFactorIsMadeUpWhereNoneFits() {
        assertThat(pin(
                        clinic("a").numbers("score", 20, 60),
                        clinic("b").numbers("score", 140, 420).words("ward", "east", "west")))
                .isNull();
        assertThat(pin(clinic("a").numbers("fee_usd", 20, 60), clinic("b").numbers("fee_eur", 20, 60)))
                .isNull();
    }

    @Test
    void otherCodesAreProposedWithAMapByMeaningSpellingOrOrder() {
        assertThat(pin(
                                clinic("a").words("smoker", "yes", "no", "no"),
                                clinic("b").column("smoker", ColumnType.INTEGER, row -> row % 9 == 0 ? 0 : 1))
                        .values())
                .isEqualTo(Map.of("0", "no", "1", "yes"));
        assertThat(pin(
                                clinic("a").words("tenure", "owner", "renter"),
                                clinic("b").words("tenure", "R", "R", "O"))
                        .values())
                .isEqualTo(Map.of("O", "owner", "R", "renter"));
        assertThat(pin(clinic("a").numbers("grade", 1, 4), clinic("b").numbers("grade", 0, 3))
                        .values())
                .isEqualTo(Map.of("0", "1", "1", "2", "2", "3"));
    }

    @Test
    void aZeroStandsForNoValueOnlyInAMeasureThatCannotBeZero() {
        IntFunction<Integer> sometimesZero = row -> row % 4 == 0 ? 0 : 150 + row;
        Decisions decisions = new Decisions()
                .admit(
                        clinic("a")
                                .numbers("chol", 150, 300)
                                .column("discount", ColumnType.INTEGER, sometimesZero)
                                .numbers("glucose", 0, 2),
                        clinic("b")
                                .column("chol", ColumnType.INTEGER, row -> 0)
                                .column("visits", ColumnType.INTEGER, row -> row % 7 == 0 ? -9 : row % 5)
                                .words("ward", "east", "west", "N/A")
                                .numbers("trend", -1, 2)
                                .numbers("percent", 0, 100));

        assertThat(decisions.suggestions(Suggestion.Kind.MISSING))
                .extracting(each -> each.source() + each.rule().missing())
                .containsExactly("b.patient.chol[0]", "b.patient.visits[-9]", "b.patient.ward[N/A]");
    }

    @Test
    void gradesBesideAFlagAreProposedToBecomeOne() {
        Decisions decisions = new Decisions()
                .admit(clinic("a").numbers("target", 0, 2), clinic("b").numbers("target", 0, 5));

        assertThat(decisions.suggestions(Suggestion.Kind.CODES))
                .singleElement()
                .extracting(Suggestion::rule)
                .isEqualTo(new Suggestion.Rule("b", Map.of("2", "1", "3", "1", "4", "1"), List.of(), null));
    }

    @Test
    void theRarerSpellingOfAValueIsProposedToGiveWay() {
        Decisions decisions = new Decisions()
                .admit(
                        clinic("a")
                                .words("country", "United Kingdom", "United Kingdom", "France")
                                .words("state", "CA", "Canada Bay", "NY")
                                .words("plan", "Pay-as-you-go", "A+", "A-"),
                        clinic("b")
                                .words("country", "UK", "France", "Niger", "Nigeria")
                                .words("plan", "pay as you go", "A+", "A-", "A-", "A+", "A+"));

        assertThat(decisions.suggestions(Suggestion.Kind.SPELLING))
                .extracting(each -> each.rule().values())
                .containsExactly(Map.of("UK", "United Kingdom"), Map.of("pay as you go", "Pay-as-you-go"));
    }

    @Test
    void peoplesNamesAreNeverRespelled() {
        Decisions decisions = new Decisions()
                .admit(
                        clinic("a")
                                .words("imie", "Kamil", "Monika")
                                .words("name", "Nowak", "Lis")
                                .words("ward", "East", "West"),
                        clinic("b")
                                .words("imie", "KAMIL", "MONIKA")
                                .words("name", "NOWAK", "LIS")
                                .words("ward", "EAST", "WEST"));

        assertThat(decisions.suggestions(Suggestion.Kind.SPELLING))
                .extracting(Suggestion::column)
                .containsOnly("ward");
    }

    @Test
    void zerosInAnIdentifierAreGuessedToStandForNoValue() {
        Decisions decisions = new Decisions()
                .admit(clinic("a")
                        .column(
                                "pesel",
                                ColumnType.TEXT,
                                row -> row % 20 == 0 ? "00000000000" : "6707132" + (1000 + row))
                        .column(
                                "ssn",
                                ColumnType.TEXT,
                                row -> row % 20 == 0 ? "000-00-0000" : "321-54-" + (1000 + row)));

        assertThat(decisions.suggestions(Suggestion.Kind.MISSING))
                .allMatch(Suggestion::guess)
                .extracting(each -> each.source() + each.rule().missing())
                .containsExactly("a.patient.pesel[00000000000]", "a.patient.ssn[000-00-0000]");
    }

    @Test
    void identifiersAndSecretsArePointedOutAndTheirValuesNeverShown() {
        Sample first = clinic("a")
                .words("db_password", "hunter2", "letmein")
                .column("contact", ColumnType.TEXT, row -> "p" + row + "@example.org")
                .words("email_status", "sent", "bounced");
        Sample second = clinic("b").words("db_password", "swordfish", "Swordfish", "?");
        Decisions decisions = new Decisions().admit(first, second);

        assertThat(decisions.suggestions(Suggestion.Kind.SECRET))
                .extracting(Suggestion::source)
                .containsExactly("a.patient.db_password", "b.patient.db_password");
        assertThat(decisions.suggestions(Suggestion.Kind.PERSONAL))
                .extracting(Suggestion::source)
                .containsExactly("a.patient.contact");
        assertThat(Stream.of(Suggestion.Kind.values())
                                .map(decisions::suggestions)
                                .toList() + " " + decisions.catalog().decisions())
                .doesNotContain("hunter2", "wordfish", "@example");
    }

    @Test
    void aKeyIsProposedForTheSameRecordsButNotForRowsThatAreOnlyNumberedAlike() {
        BiFunction<String, String, Sample> people =
                (source, domain) -> clinic(source).column("email", ColumnType.TEXT, row -> "p" + row + "@" + domain);

        assertThat(new Decisions()
                        .admit(people.apply("a", "x.org"), people.apply("b", "x.org"))
                        .suggestions(Suggestion.Kind.MATCH_ON))
                .extracting(Suggestion::column)
                .containsExactly("email");
        assertThat(new Decisions()
                        .admit(people.apply("a", "x.org"), people.apply("b", "y.org"))
                        .suggestions(Suggestion.Kind.MATCH_ON))
                .isEmpty();
    }
}
