package dev.tributary.operators.source.kafka;

import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.Feed;
import dev.tributary.operators.source.feed.SourceSession;
import dev.tributary.state.Refusal;
import java.io.IOException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;

/** Reads one kafka source. */
record KafkaFeed(KafkaSpec spec) implements Feed<Bookmarks> {
    @Override
    public Bookmarks beginning() {
        return Bookmarks.NONE;
    }

    @Override
    public SourceSession open(ChangeSender<Bookmarks> sender, boolean startOver) {
        Cluster cluster = new Cluster(spec);
        try {
            return new KafkaSession(spec, cluster, sender, startOver);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    @Override
    public Exception reword(Exception failure) {
        if (failure instanceof InterruptException) {
            return new InterruptedException();
        }
        if (!(failure instanceof KafkaException e)) {
            return failure;
        }
        return e instanceof AuthenticationException || e instanceof AuthorizationException
                ? new Refusal(ClientErrors.describe(spec, e))
                : new IOException(ClientErrors.describe(spec, e));
    }
}
