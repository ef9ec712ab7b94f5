package dev.tributary.operators.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.state.mapping.Field;
import dev.tributary.state.value.ColumnType;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
    private static final Map<String, Field> COLUMNS = Map.of(
            "n",
            new Field(0, ColumnType.INTEGER),
            "price",
            new Field(1, ColumnType.NUMERIC),
            "name",
            new Field(2, ColumnType.TEXT),
            "day",
            new Field(3, ColumnType.DATE),
            "at",
            new Field(4, ColumnType.TIMESTAMPTZ),
            "nothing",
            new Field(5, ColumnType.BIGINT),
            "ratio",
            new Field(6, ColumnType.DOUBLE),
            "Odd \"one\"",
            new Field(7, ColumnType.BOOLEAN),
            "empty",
            new Field(8, ColumnType.UNKNOWN));
    private static final List<String> ROW =
            Arrays.asList("7", "19.90", " Ann ", "2020-01-31", "2020-03-01 23:30:00+00", null, "0.1", "t", "NA");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            n * price                                        ; 139.30                 ; numeric
            ratio + 0.2                                      ; 0.3                    ; numeric
            price * 123456789012345678901234567890           ; 2456790101345679010134567901011.00 ; numeric
            n * 2147483647                                   ; 15032385529            ; bigint
            n / 2                                            ; 3.5                    ; numeric
            1 / 3.0                                          ; 0.33333333333333333333 ; numeric
            n / 3 * 3                                        ; 7                      ; numeric
            100 / 4 / 5                                      ; 5                      ; numeric
            round(price / 3, 2)                              ; 6.63                   ; numeric
            round(2.5) + floor(-0.5) + ceil(price)           ; 22                     ; numeric
            convert_unit(ratio, 'mmol/L', 'mg/dL', 'glucose'); 1.8016                 ; numeric
            round(convert_unit(n * 100, 'g', 'lb'), 2) + 1   ; 2.54                   ; numeric
            convert_unit(nothing, name, 'kg')                ;                        ; numeric
            n % 4                                            ; 3                      ; bigint
            price % 2.0                                      ; 1.90                   ; numeric
            -n + 1e2                                         ; 93                     ; numeric
            cast('1.25' as numeric) / 2                      ; 0.625                  ; numeric
            price::numeric(5,1)                              ; 19.9                   ; numeric
            price::int                                       ; 20                     ; bigint
            sqrt(n + 9)                                      ; 4.0                    ; double precision
            n + nothing                                      ;                        ; bigint
            empty * price                                    ;                        ; numeric
            coalesce(nothing, price)                         ; 19.90                  ; numeric
            greatest(nothing, n, 2)                          ; 7                      ; bigint
            n / nullif(n, 7)                                 ;                        ; numeric
            nothing > 1 or n = 7                             ; t                      ; boolean
            nothing > 1 and n = 8                            ; f                      ; boolean
            not nothing > 1                                  ;                        ; boolean
            n not in (1, nothing)                            ;                        ; boolean
            n in (7.4, 8)                                    ; f                      ; boolean
            n > 6.6 and n < 7.4 and price = 19.9             ; t                      ; boolean
            nothing is distinct from n                       ; t                      ; boolean
            "Odd ""one\"\"" is true and N between 1 AND 7    ; t                      ; boolean
            name ilike '%ann_'                               ; t                      ; boolean
            name = ' Ann'                                    ; f                      ; boolean
            upper(trim(name)) || '''s -- ' || n              ; ANN's -- 7             ; text
            name || nothing                                  ;                        ; text
            concat(substring(name from 2 for 2), nothing)    ; An                     ; text
            case when n = 7 then 1 else n / 0 end            ; 1                      ; numeric
            case n when 7 then 0.5 else 1 end                ; 0.5                    ; numeric
            day + 1                                          ; 2020-02-01             ; date
            day + interval '2 days'                          ; 2020-02-02             ; date
            dateadd(month, 1, day)                           ; 2020-02-29             ; date
            day - date '2020-02-03'                          ; -3                     ; bigint
            datediff(day, day, at)                           ; 30                     ; bigint
            extract(hour from at)                            ; 23                     ; bigint
            at::date                                         ; 2020-03-01             ; date
            date_trunc('month', at)                          ; 2020-03-01 00:00:00+00 ; timestamp with time zone
            at > '2020-03-01 23:00' and day < '2021-01-01'   ; t                      ; boolean
            """)
    void givesTheValueAndItsType(String expression, String value, String type) throws BadExpression {
        Formula formula = new Formula(expression, COLUMNS, ZoneOffset.UTC);
        assertThat(formula.evaluate(ROW)).isEqualTo(value);
        assertThat(formula.type().sql()).isEqualTo(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            file_read('pipeline.yaml')  # no function file_read
            "FILE_READ"('x')            # no column
            "name"('x')                 # not found
            rand()                      # no function rand
            now()                       # no function now
            current_date                # its own row alone
            localtimestamp              # no column
            (select 1)                  # its own row alone
            1; drop table t             # cannot be read
            n -- remark                 # cannot be read
            @x                          # cannot be read
            t.n                         # cannot be read
            'open                       # cannot be read
            n) + (n                     # do not pair up
            n +                         # Syntax error
            n n                         # Syntax error
            n, n                        # must give one
            at - at                     # datediff
            day + n                     # dateadd
            n::time                     # no type time
            name * 2                    # text as a number
            name = 1                    # text as a number
            price % 2                   # decimal divisor
            coalesce(name, 0)           # text as a number
            day + interval '5 hours'    # no time of day
            convert_unit(n, 'g')        # Write convert_unit(value, from, to)
            _one                        # no column
            """)
    void refusesWhatIsNotListedOrNotSound(String expression, String why) {
        assertThatThrownBy(() -> new Formula(expression, COLUMNS, ZoneOffset.UTC))
                .isInstanceOf(BadExpression.class)
                .hasMessageContaining(why);
    }

    @Test
    void anUnknownUnitIsTheReasonWhyARowHasNoValue() throws BadExpression {
        Formula formula = new Formula("convert_unit(n, name, 'kg')", COLUMNS, ZoneOffset.UTC);
        assertThatThrownBy(() -> formula.evaluate(ROW))
                .isInstanceOf(BadExpression.class)
                .hasMessage("The unit \"Ann\" is not known. Write it as a UCUM code, such as mg/dL.");
    }

    @Test
    void refusesAnExpressionPastItsLimits() {
        assertThatThrownBy(() -> new Formula("(".repeat(40) + "1" + ")".repeat(40), COLUMNS, ZoneOffset.UTC))
                .hasMessageContaining("levels");
        assertThatThrownBy(() -> new Formula("1+".repeat(3000) + "1", COLUMNS, ZoneOffset.UTC))
                .hasMessageContaining("longer than");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "price / (n - 7)",
                "name::int",
                "n * 922337203685477580 * 9",
                "ln(-n)",
                "dateadd(day, n * 99999999999999, day)"
            })
    void aRowWithoutAValueIsAnErrorAndNotNull(String expression) throws BadExpression {
        Formula formula = new Formula(expression, COLUMNS, ZoneOffset.UTC);
        assertThatThrownBy(() -> formula.evaluate(ROW)).isInstanceOf(BadExpression.class);
    }
}
