package dev.tributary.operators.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tributary.state.change.TableId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSelectionTest {
    private static CatalogName table(String schema, String name) {
        return new CatalogName(schema, name, schema.equals("public"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.*                          | east      | patient        | east.patient
            *                            | east      | patient        |
            *                            | public    | a.b            | "a.b"
            a.b.*                        | a.b       | c              | "a.b".c
            {clinic}.*                   | east      | patient        | patient{clinic=east}
            {clinic}.*                   | public    | patient        | patient{clinic=public}
            clinic_{no}.*                | clinic_07 | patient        | patient{no=07}
            clinic_{no}.*                | clinic_   | patient        |
            *_{no}.*                     | lab_7     | result         | lab.result{no=7}
            {kind}_{no}.*                | lab_7     | result         | result{kind=lab,no=7}
            orders_{year}                | public    | orders_2024    | orders{year=2024}
            public.orders_{year}_eu      | public    | orders_2024_eu | orders_eu{year=2024}
            shop.*_{year}                | shop      | a_b_2024       | shop.a_b{year=2024}
            {sensor}                     | public    | s1             | db{sensor=s1}
            {clinic}.* shared.*          | shared    | ward           | shared.ward
            *.* {clinic}.patient         | east      | patient        | patient{clinic=east}
            * public.orders_{year}       | public    | orders_2024    | orders{year=2024}
            !*.audit_* {clinic}.*        | east      | audit_log      |
            {clinic}.* !audit_*          | east      | audit_log      |
            {clinic}.* !test_*.*         | test_1    | patient        |
            {clinic}.* !*.audit_*        | audit_1   | patient        | patient{clinic=audit_1}
            """)
    void patternsChooseAndNameTables(String patterns, String schema, String name, String expected) {
        TableSelection selection = new TableSelection("db", Splitter.on(' ').splitToList(patterns));
        CatalogName table = table(schema, name);

        assertThat(selection.takes(table) ? selection.id(table).name() : null).isEqualTo(expected);
    }

    @Test
    void aCapturedTextComesBackWhateverItHolds() {
        String schema = "Zürich {a=b,c} 100%2C $1 \\ \"x\"\n";
        TableId member = new TableSelection("db", List.of("{clinic}.*")).id(table(schema, "patient"));

        assertThat(member.captures().values()).isEqualTo(Map.of("clinic", schema));
        assertThat(member.whole()).isEqualTo(new TableId("db", "patient"));
    }

    @Test
    void aServerThatIgnoresCaseLeavesTheNameOfACaptureAsItIsWritten() {
        TableSelection selection =
                new TableSelection("db", List.of("Site_{No}.*"), name -> name.toLowerCase(Locale.ROOT));

        assertThat(selection.id(table("site_1", "patient")).name()).isEqualTo("patient{No=1}");
    }

    @Test
    void twoTablesThatWouldBeOneMemberAreRefused() {
        TableSelection selection = new TableSelection("db", List.of("clinic_{no}.*", "lab_{no}.*"));

        assertThatThrownBy(() ->
                        selection.requireDistinct(List.of(table("clinic_1", "patient"), table("lab_1", "patient"))))
                .hasMessageContaining("both clinic_1.patient and lab_1.patient into patient{no=1}");
    }
}
