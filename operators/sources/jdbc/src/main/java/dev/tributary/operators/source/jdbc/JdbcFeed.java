package dev.tributary.operators.source.jdbc;

import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.ChunkReader;
import dev.tributary.operators.source.feed.NoLog;
import dev.tributary.operators.source.feed.NoLogFeed;
import dev.tributary.operators.source.feed.SourceSession;
import java.time.Duration;

/** Reads one jdbc source. */
record JdbcFeed(JdbcSpec spec) implements NoLogFeed {

    @Override
    public SourceSession open(ChangeSender<NoLog> sender, boolean startOver) {
        return new JdbcSession(new SourceConnection(spec));
    }

    @Override
    public ChunkReader openChunkReader() {
        return new PolledTable.Reader(spec);
    }

    @Override
    public Duration scanInterval() {
        return spec.scanInterval();
    }
}
