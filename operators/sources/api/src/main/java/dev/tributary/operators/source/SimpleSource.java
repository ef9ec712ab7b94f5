package dev.tributary.operators.source;

import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.feed.CatalogTable;
import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.Feed;
import dev.tributary.operators.source.feed.LogReader;
import dev.tributary.operators.source.feed.SourceCatalog;
import dev.tributary.operators.source.feed.SourceSession;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.state.Refusal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source's settings, its connector and its feed in one record, for a type that changes nothing at its source. It supplies its
 * capabilities, its catalog, its first position and, if it has one, its log.
 *
 * @param <P> as in {@link Feed}
 */
public interface SimpleSource<P> extends SourceSpec, Connector, Feed<P> {
    Head head();

    /** As {@link Feed#open}. It is closed by {@link LogReader#pause}. */
    default Optional<LogReader> openLog(ChangeSender<P> sender, boolean startOver) throws Exception {
        return Optional.empty();
    }

    @Override
    default String name() {
        return head().name();
    }

    @Override
    default FileLine place() {
        return head().place();
    }

    @Override
    default @Nullable String timezone() {
        return head().timezone();
    }

    @Override
    default Connector connector(String pipeline) {
        return this;
    }

    /** Finds only whether its tables can be listed. */
    @Override
    default List<Finding> check() {
        try (SourceCatalog catalog = openCatalog()) {
            catalog.tables();
            return List.of();
        } catch (Exception e) {
            return List.of(Finding.error(String.valueOf(explain(e).getMessage())));
        }
    }

    /** A type whose failures can quote a secret must word them itself, here and in {@link #reword}. */
    @Override
    default Refusal explain(Exception failure) {
        return new Refusal(Problems.cannotRead(this, failure.toString()), failure);
    }

    @Override
    default Capture<?> capture(Start start) {
        return new Capture<>(name(), this, start);
    }

    @Override
    default SourceSession open(ChangeSender<P> sender, boolean startOver) throws Exception {
        SourceCatalog catalog = openCatalog();
        try {
            return new Session(catalog, openLog(sender, startOver));
        } catch (Exception e) {
            catalog.close();
            throw e;
        }
    }

    /** A catalog and a log that know nothing of each other. */
    record Session(SourceCatalog catalog, Optional<LogReader> log) implements SourceSession {
        @Override
        public List<? extends CatalogTable> tables() throws Exception {
            return catalog.tables();
        }

        @Override
        public void close() throws IOException, SQLException {
            try (catalog) {
                if (log.isPresent()) {
                    log.get().pause();
                }
            }
        }
    }
}
