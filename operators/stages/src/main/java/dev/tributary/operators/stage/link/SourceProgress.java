package dev.tributary.operators.stage.link;

import dev.tributary.state.commit.Committable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows from the row store's signals whether, at a barrier, a table's sources have all been read up to one of their commits. */
final class SourceProgress {
    private final Set<String> running;
    private final Set<String> caughtUp = new HashSet<>();
    private final Set<String> inconsistent = new HashSet<>();
    private final Set<String> unsettled = new HashSet<>();
    private boolean reconforming;

    /** Each source reports having caught up after every start, so nothing here is checkpointed. */
    SourceProgress(List<String> sources) {
        running = Set.copyOf(sources);
    }

    void hear(Committable signal) {
        if (signal instanceof Committable.CaughtUp done) {
            caughtUp.add(done.source());
        } else if (signal instanceof Committable.Consistency word && word.consistent()) {
            inconsistent.remove(word.source());
        } else if (signal instanceof Committable.Consistency word) {
            inconsistent.add(word.source());
        } else if (signal instanceof Committable.Unsettled work && work.source() != null) {
            unsettled.add(work.source());
        } else if (signal instanceof Committable.Unsettled) {
            reconforming = true;
        }
    }

    /** Whether rows of old and new mappings are mixed. */
    boolean isReconforming() {
        return reconforming;
    }

    /** One of these sources that has more to send, if there is one. */
    Optional<String> awaited(List<String> sources) {
        return inFile(sources).stream()
                .filter(source ->
                        !caughtUp.contains(source) || inconsistent.contains(source) || unsettled.contains(source))
                .findFirst();
    }

    /** Without those that have left the pipeline file, whose rows stay as they are. */
    List<String> inFile(List<String> sources) {
        return sources.stream().filter(running::contains).toList();
    }

    void passBarrier() {
        unsettled.clear();
        reconforming = false;
    }
}
