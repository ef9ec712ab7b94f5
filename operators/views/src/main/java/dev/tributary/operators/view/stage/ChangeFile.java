package dev.tributary.operators.view.stage;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.change.Change;
import dev.tributary.state.serializer.StateTypes;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.jspecify.annotations.Nullable;

/** A scratch file that carries changes into or out of a local job with one subtask. */
record ChangeFile(String path) implements Sink<Change> {
    private static final TypeSerializer<Change> CHANGES = StateTypes.serializer(Change.class);

    /** Appends changes. */
    static final class Writer implements SinkWriter<Change> {
        private final DataOutputViewStreamWrapper out;

        Writer(ChangeFile file) throws IOException {
            out = new DataOutputViewStreamWrapper(
                    new BufferedOutputStream(Files.newOutputStream(Path.of(file.path()))));
        }

        void write(Change change) throws IOException {
            CHANGES.serialize(change, out);
        }

        @Override
        public void write(Change change, Context context) throws IOException {
            write(change);
        }

        @Override
        public void flush(boolean endOfInput) throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    /** Gives the next change at each call. */
    static final class Reader implements GeneratorFunction<Long, Change> {
        private static final long serialVersionUID = 1L;

        private final ChangeFile file;
        private transient @Nullable DataInputViewStreamWrapper in;

        Reader(ChangeFile file) {
            this.file = file;
        }

        @Override
        public void open(SourceReaderContext context) throws IOException {
            in = file.open();
        }

        @Override
        public Change map(Long number) throws IOException {
            return CHANGES.deserialize(requireNonNull(in));
        }

        @Override
        public void close() throws IOException {
            requireNonNull(in).close();
        }
    }

    @Override
    public SinkWriter<Change> createWriter(WriterInitContext context) throws IOException {
        return new Writer(this);
    }

    void forEach(Consumer<Change> sink) throws IOException {
        try (DataInputViewStreamWrapper in = open()) {
            while (in.available() > 0) {
                sink.accept(CHANGES.deserialize(in));
            }
        }
    }

    private DataInputViewStreamWrapper open() throws IOException {
        return new DataInputViewStreamWrapper(new BufferedInputStream(Files.newInputStream(Path.of(path))));
    }
}
