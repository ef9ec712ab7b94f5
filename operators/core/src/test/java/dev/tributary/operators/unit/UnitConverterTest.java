package dev.tributary.operators.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitConverterTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            5.5   ; mmol/L       ; mg/dL    ; Serum glucose     ; 99.088
            100   ; MG/DL        ; mmol/l   ; glucose           ; 5.550621669627
            1     ; g/L          ; umol/L   ; GLU               ; 5550.621669627
            5     ; mmol/L       ; mg/dL    ; Total cholesterol ; 193.35
            88.42 ; µmol/L       ; mg/dL    ; creatinine        ; 1
            140   ; g/L          ; g/dL     ; anything at all   ; 14
            140   ; mEq/L        ; mmol/L   ; sodium            ; 140
            7     ; %            ; mmol/mol ; HbA1c             ; 53.00565
            32    ; °F           ; Cel      ;                   ; 0
            37    ; Cel          ; [degF]   ; temperature       ; 98.6
            150   ; lbs          ; kg       ;                   ; 68.0388555
            7.2   ; 10*3/uL      ; 10^9/L   ;                   ; 7.2
            7200  ; {cells}/uL   ; 10*9/L   ;                   ; 7.2
            2     ; mg/kg/d      ; ug/(kg.h);                   ; 83.3333333333333
            30    ; mg/g{creat}  ; %        ;                   ; 3
            2.5   ; uIU/mL       ; mIU/L    ;                   ; 2.5
            1     ; ukat/L       ; U/L      ;                   ; 60
            3     ; per field    ; per field;                   ; 3
            3     ;              ;          ;                   ; 3
            """)
    void convertsByTheUnitsAndWhereItMattersByTheAnalyte(
            String value, String from, String to, String analyte, String expected) {
        assertThat(UnitConverter.convert(value, from, to, analyte)).isEqualByComparingTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            5     ; mmol/L     ; mg/dL      ;              ; without an analyte
            5     ; mmol/L     ; mg/dL      ; glucagon     ; the analyte "glucagon" is not known
            5     ; mmol/L     ; mg/dL      ; LDL/HDL      ; is not known
            5     ; mmol/L     ; mg/dL      ; albumin      ; no factor between them is known for albumin
            5     ; mEq/L      ; mmol/L     ; calcium      ; no factor between them is known for calcium
            7     ; %          ; mmol/mol   ;              ; without an analyte
            5     ; mmol/L     ; 10*9/L     ; glucose      ; no factor
            5     ; IU/L       ; /L         ;              ; without an analyte
            5     ; MIU        ; IU         ;              ; The unit "MIU" is not known
            5     ; mM         ; mm         ;              ; The unit "mM" is not known
            5     ; ng{FEU}/mL ; ng{DDU}/mL ;              ; they count different things
            5     ; mgs/dL     ; mg/dL      ; glucose      ; The unit "mgs/dL" is not known
            5     ; mg/0       ; mg         ;              ; is not known
            5     ; m99999999999 ; m        ;              ; is not known
            5     ; mg/        ; mg         ;              ; is not known
            5     ; (mg        ; mg         ;              ; is not known
            5     ;            ; mg/dL      ; glucose      ; The value has no unit
            5     ; mg/dL      ;            ; glucose      ; There is no unit to convert "mg/dL" to
            <0.2  ; mg/dL      ; mg/dL      ; creatinine   ; "<0.2" is not a number
            1e999 ; g          ; kg         ;              ; is not a number
            """)
    void guessesNothing(String value, String from, String to, String analyte, String reason) {
        assertThatThrownBy(() -> UnitConverter.convert(value, from, to, analyte))
                .isInstanceOf(UnconvertibleValue.class)
                .hasMessageContaining(reason);
    }

    @Test
    void noValueNeedsNoUnit() {
        assertThat(UnitConverter.convert(null, "?", "mg/dL")).isNull();
        assertThat(UnitConverter.convert(" ", null, "mg/dL")).isNull();
    }
}
