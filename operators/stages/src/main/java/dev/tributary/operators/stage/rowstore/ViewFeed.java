package dev.tributary.operators.stage.rowstore;

import dev.tributary.state.change.TableId;
import dev.tributary.state.row.ImageChange;
import dev.tributary.state.serializer.StateTypes;
import java.io.Serializable;
import org.apache.flink.util.OutputTag;

/**
 * A stream of one table's rows and their changes, for a view.
 *
 * @param id stays the same for as long as the state behind the stream does. A feed with a new one gets all the stored rows.
 */
public record ViewFeed(String id, String view, String source, String tableName) implements Serializable {
    TableId table() {
        return new TableId(source, tableName);
    }

    OutputTag<ImageChange> tag() {
        return new OutputTag<>(id, StateTypes.of(ImageChange.class));
    }
}
