package dev.tributary.operators.stage.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tributary.state.link.Block;
import dev.tributary.state.link.BlockChange;
import dev.tributary.state.link.LinkSetup;
import dev.tributary.state.link.LinkStep;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.serializer.StateTypes;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Holds the blocks, and says whenever one begins or ceases to hold a pair. Its pairs depend only on the rows that it has now. */
final class BlockOperator extends AbstractStreamOperator<LinkStep>
        implements TwoInputStreamOperator<BlockChange, LinkSetup, LinkStep> {
    private static final long serialVersionUID = 1L;

    private transient Setups setups;
    private transient ValueState<Block> block;
    /** The rows of a block that is over its limit. They are read only when it falls back to that. */
    private transient MapState<RowId, byte[]> overflow;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        setups = new Setups(context.getOperatorStateStore());
        block = context.getKeyedStateStore().getState(new ValueStateDescriptor<>("block", StateTypes.of(Block.class)));
        overflow = context.getKeyedStateStore()
                .getMapState(new MapStateDescriptor<>(
                        "overflow", StateTypes.of(RowId.class), PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    }

    @Override
    public void processElement1(StreamRecord<BlockChange> element) throws Exception {
        BlockChange change = element.getValue();
        Comparison comparison = change.exact()
                ? new Comparison.Exact()
                : new Comparison.Alike(requireNonNull(setups.of(change.table())).linker(change.generation()));
        Block before = Objects.requireNonNullElse(block.value(), Block.EMPTY);
        Block after = before.size() > comparison.limit()
                ? changeOverflow(before, change, comparison.limit())
                : changeEntries(before, change, comparison.limit());
        block.update(after.size() == 0 ? null : after);

        List<Block.Entry> was = comparison.applies(before.entries()) ? before.entries() : List.of();
        List<Block.Entry> now = comparison.applies(after.entries()) ? after.entries() : List.of();
        boolean whole = was.isEmpty() || now.isEmpty();
        Set<RowPair> old = pairs(was, comparison, whole, change.id());
        Set<RowPair> present = pairs(now, comparison, whole, change.id());
        Sets.difference(old, present).forEach(pair -> send(change, pair, false));
        Sets.difference(present, old).forEach(pair -> send(change, pair, true));
    }

    @Override
    public void processElement2(StreamRecord<LinkSetup> element) throws Exception {
        setups.update(element.getValue());
    }

    private Block changeEntries(Block before, BlockChange change, int limit) throws Exception {
        List<Block.Entry> entries = new ArrayList<>(before.entries());
        entries.removeIf(entry -> entry.id().equals(change.id()));
        if (change.values() != null) {
            entries.add(new Block.Entry(change.id(), change.values()));
        }
        if (entries.size() <= limit) {
            return new Block(entries.size(), entries);
        }
        for (Block.Entry entry : entries) {
            overflow.put(entry.id(), entry.values().bytes());
        }
        return new Block(entries.size(), List.of());
    }

    private Block changeOverflow(Block before, BlockChange change, int limit) throws Exception {
        int size = before.size() - (overflow.contains(change.id()) ? 1 : 0);
        if (change.values() == null) {
            overflow.remove(change.id());
        } else {
            overflow.put(change.id(), change.values().bytes());
            size++;
        }
        List<Block.Entry> entries = new ArrayList<>();
        if (size <= limit) {
            overflow.entries().forEach(row -> entries.add(new Block.Entry(row.getKey(), Cells.wrap(row.getValue()))));
            overflow.clear();
        }
        return new Block(size, entries);
    }

    /** The pairs of the whole block, or else those of one row. */
    private static Set<RowPair> pairs(List<Block.Entry> entries, Comparison comparison, boolean whole, RowId row) {
        Set<RowPair> pairs = new HashSet<>();
        for (int i = 0; entries.size() > 1 && i < entries.size(); i++) {
            Block.Entry entry = entries.get(i);
            if (whole || entry.id().equals(row)) {
                Predicate<Block.Entry> pairsWith = comparison.with(entry);
                for (Block.Entry other : whole ? entries.subList(0, i) : entries) {
                    if (!other.id().equals(entry.id()) && pairsWith.test(other)) {
                        pairs.add(RowPair.of(entry.id(), other.id()));
                    }
                }
            }
        }
        return pairs;
    }

    private void send(BlockChange cause, RowPair pair, boolean added) {
        output.collect(
                new StreamRecord<>(new LinkStep.OfPair(cause.table(), pair, cause.exact(), added, cause.stamp())));
    }
}
