package dev.tributary.operators.stage.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.change.Origin;
import dev.tributary.state.link.BlockChange;
import dev.tributary.state.link.LinkSetup;
import dev.tributary.state.link.LinkStep;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.serializer.StateTypes;
import dev.tributary.state.value.Cells;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BlockOperatorTest {
    private static final Stamp STAMP = new Stamp(1, new Origin(0, 0, 0), Stamp.Cause.SOURCE);
    private static final int LIMIT = new Comparison.Exact().limit();

    private final Set<RowPair> pairs = new HashSet<>();
    private KeyedTwoInputStreamOperatorTestHarness<String, BlockChange, LinkSetup, LinkStep> blocks;

    @BeforeEach
    void open() throws Exception {
        blocks = new KeyedTwoInputStreamOperatorTestHarness<>(
                new BlockOperator(), BlockChange::block, null, Types.STRING);
        blocks.setStateBackend(new EmbeddedRocksDBStateBackend());
        blocks.setup(StateTypes.serializer(LinkStep.class));
        blocks.open();
    }

    @AfterEach
    void close() throws Exception {
        blocks.close();
    }

    @Test
    void aBlockThatCrossesItsLimitBackAndForthHasThePairsOfItsRows() throws Exception {
        Random random = new Random(1);
        Set<Integer> rows = new HashSet<>();
        Set<Boolean> sides = new HashSet<>();
        for (int step = 0; step < 900; step++) {
            int row = step < LIMIT ? step : random.nextInt(LIMIT + 10);
            boolean put = step < LIMIT || random.nextInt(11) > 0;
            change(row, put);
            if (put) {
                rows.add(row);
            } else {
                rows.remove(row);
            }
            assertThat(pairs.size()).isEqualTo(rows.size() > LIMIT ? 0 : rows.size() * (rows.size() - 1) / 2);
            if (step > 300) {
                sides.add(rows.size() > LIMIT);
            }
        }
        assertThat(sides).hasSize(2);
    }

    @Test
    void aVeryCommonValueMakesNoMorePairs() throws Exception {
        int sent = 0;
        for (int row = 0; row < 50 * LIMIT; row++) {
            sent += change(row, true);
        }
        assertThat(sent).as("each pair within the limit, added and taken back").isEqualTo(LIMIT * (LIMIT - 1));
    }

    /** Each row is of a source of its own, so they are no crowd. Returns how many steps the change has caused. */
    private int change(int row, boolean put) throws Exception {
        RowId id = new RowId("source" + row + ".t", "1");
        Cells values = put ? Cells.of(List.of(id.source(), "3")) : null;
        blocks.processElement1(new BlockChange("t", 1, true, "value", id, values, STAMP), 0);
        List<LinkStep> steps = blocks.extractOutputValues();
        blocks.getOutput().clear();
        for (LinkStep step : steps) {
            LinkStep.OfPair pair = (LinkStep.OfPair) step;
            assertThat(pair.added() ? pairs.add(pair.pair()) : pairs.remove(pair.pair()))
                    .isTrue();
        }
        return steps.size();
    }
}
