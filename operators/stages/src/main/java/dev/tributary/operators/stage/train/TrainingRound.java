package dev.tributary.operators.stage.train;

import dev.tributary.operators.island.Islands;
import dev.tributary.operators.stage.BackgroundOperator;
import dev.tributary.operators.training.Trainer;
import dev.tributary.state.model.Leaders;
import dev.tributary.state.model.Relay;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** One step of a training. Each subtask hears all islands of the step before, and runs its share of this one's. */
final class TrainingRound extends BackgroundOperator<Relay> implements OneInputStreamOperator<Relay, Relay> {
    private static final long serialVersionUID = 1L;

    private final int step;
    private transient IslandResults gathering;
    private transient List<Integer> islands;

    TrainingRound(int step) {
        this.step = step;
    }

    @Override
    public void open() throws Exception {
        super.open();
        gathering = new IslandResults(step == 0 ? 1 : Islands.COUNT);
        TaskInfo task = getRuntimeContext().getTaskInfo();
        islands = IntStream.range(0, Islands.COUNT)
                .filter(island -> island % task.getNumberOfParallelSubtasks() == task.getIndexOfThisSubtask())
                .boxed()
                .toList();
    }

    @Override
    public void processElement(StreamRecord<Relay> element) throws Exception {
        Relay relay = element.getValue();
        Optional<IslandResults.Complete> before = gathering.add(relay);
        if (before.isPresent()) {
            submit(relay.table(), () -> explore(relay.table(), relay.serial(), before.get()));
        }
    }

    private Computation explore(String table, long serial, IslandResults.Complete before) {
        return () -> {
            List<Leaders> found = new Trainer(before.training()).step(step, islands, before.leaders());
            return () -> {
                for (int i = 0; i < islands.size(); i++) {
                    int island = islands.get(i);
                    emit(new Relay(table, serial, island, found.get(i), island == 0 ? before.training() : null));
                }
            };
        };
    }
}
