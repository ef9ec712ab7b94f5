package dev.tributary.operators.view.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeSorterTest {
    @TempDir
    Path folder;

    @Test
    void changesBeyondTheHeapComeBackByTimeAndThenByArrival() throws Exception {
        TimeSorter<String> sorter = new TimeSorter<>(
                List.of(StringSerializer.INSTANCE, StringSerializer.INSTANCE),
                () -> folder.resolve(UUID.randomUUID().toString()));
        for (int i = 0; i < 7; i++) {
            sorter.add(i % 2, new StreamRecord<>(i + "x".repeat(3 << 20), 9 - i % 3));
        }
        assertThat(folder.toFile().list()).hasSize(2);

        List<String> order = new ArrayList<>();
        sorter.drain((input, change) ->
                order.add(change.getValue().charAt(0) + " of " + input + " at " + change.getTimestamp()));

        assertThat(order)
                .containsExactly(
                        "2 of 0 at 7", "5 of 1 at 7", "1 of 1 at 8", "4 of 0 at 8", "0 of 0 at 9", "3 of 1 at 9", "6 of 0 at 9");
        assertThat(folder).isEmptyDirectory();
    }
}
