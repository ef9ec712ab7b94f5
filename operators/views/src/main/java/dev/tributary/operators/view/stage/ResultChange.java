package dev.tributary.operators.view.stage;

import dev.tributary.operators.stage.rowstore.RowStore;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.serializer.Json;
import dev.tributary.state.value.Cells;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * One row that has entered or left a view's result, or its failures.
 *
 * @param bucket the place of its key among the view's buckets
 * @param cells the row; for a failure, the values that failed as JSON, and the reason
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and Flink sends bytes without a copy of ours.
public record ResultChange(int bucket, String key, byte[] cells, boolean failure, boolean added) {
    static final TypeInformation<ResultChange> TYPE = Types.POJO(ResultChange.class);
    static final OutputTag<ResultChange> FAILURES = new OutputTag<>("failures", TYPE);

    static ResultChange of(RowKey key, Cells cells, boolean added) {
        return new ResultChange(RowStore.bucketOf(key), key.text(), cells.bytes(), false, added);
    }

    /** A row fails in the same way when it leaves as when it entered, so its removal finds it. */
    static ResultChange failure(List<String> names, List<@Nullable String> values, String reason, boolean added) {
        String raw = Json.object(names, values);
        RowKey key = RowKey.ofContent("failure", Cells.of(List.of(raw)));
        return new ResultChange(
                RowStore.bucketOf(key),
                key.text(),
                Cells.of(List.of(raw, reason)).bytes(),
                true,
                added);
    }
}
