package dev.tributary.operators.stage.train;

import dev.tributary.operators.island.Islands;
import dev.tributary.operators.stage.BackgroundOperator;
import dev.tributary.operators.training.Trainer;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.model.Model;
import dev.tributary.state.model.Relay;
import dev.tributary.state.serializer.StateTypes;
import java.io.IOException;
import java.util.Optional;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Holds each table's current model, and ends every training by saying which model is current now. */
final class ModelChooser extends BackgroundOperator<Committable> implements OneInputStreamOperator<Relay, Committable> {
    private static final long serialVersionUID = 1L;

    private transient IslandResults gathering;
    private transient ValueState<Model> models;

    @Override
    public void open() throws Exception {
        super.open();
        gathering = new IslandResults(Islands.COUNT);
        models = getPartitionedState(new ValueStateDescriptor<>("model", StateTypes.serializer(Model.class)));
    }

    @Override
    public void processElement(StreamRecord<Relay> element) throws Exception {
        String table = element.getValue().table();
        Optional<IslandResults.Complete> found = gathering.add(element.getValue());
        if (found.isPresent()) {
            submit(table, () -> conclude(table, found.get()));
        }
    }

    private Computation conclude(String table, IslandResults.Complete found) throws IOException {
        setCurrentKey(table);
        Model current = models.value();
        return () -> {
            Model model = new Trainer(found.training()).conclude(found.leaders(), current);
            return () -> {
                // A table that is emptied and loaded again gets its old cluster numbers back.
                if (model != null || !found.training().table().optimization().enabled()) {
                    setCurrentKey(table);
                    models.update(model);
                }
                emit(new Committable.Trained(table, found.training().request(), model));
            };
        };
    }
}
