package dev.tributary.jobs.review;

import static java.util.Objects.requireNonNull;

import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.Decisions;
import dev.tributary.jobs.decision.Respelling;
import dev.tributary.jobs.decision.RowLink;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.state.Refusal;
import dev.tributary.state.row.RowPair;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the decisions that some choices leave, in their order. */
final class ChoiceBatch {

    private final Decisions before;
    private final Map<String, Ruling> rulings;
    private final Set<String> reopened;
    private final Signature signature;
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final List<String> ids = new ArrayList<>();

    /**
     * @param open by id, the entries that the choices name and that have no decision
     * @param reopened the ids of the decisions that a choice may replace without an undo
     */
    ChoiceBatch(
            Decisions before,
            Map<String, Subject> open,
            Set<String> reopened,
            List<Choice> choices,
            Signature signature) {
        this.reopened = new HashSet<>(reopened);
        this.before = before;
        this.rulings = new HashMap<>(before.byId());
        this.signature = signature;
        if (signature.by().isBlank()) {
            throw new Refusal("A decision needs the name of who makes it.");
        }
        Function<String, Subject> subjects =
                id -> Optional.ofNullable(before.byId().get(id))
                        .map(Ruling::subject)
                        .orElseGet(() -> requireNonNull(open.get(id)));
        for (Choice choice : choices) {
            if (choice instanceof Choice.Accept accept) {
                rule(edited(subjects.apply(accept.id()), accept.codes()), true);
            } else if (choice instanceof Choice.Reject reject) {
                rule(subjects.apply(reject.id()), false);
            } else if (choice instanceof Choice.Rows rows) {
                rule(new RowLink(rows.table(), RowPair.of(rows.one(), rows.other())), rows.together());
            } else if (choice instanceof Choice.Undo undo) {
                undo(undo.id());
            }
        }
    }

    /** The ids that the choices accept or reject for the first time. */
    static Set<String> undecided(List<Choice> choices, Decisions decisions) {
        Set<String> ids = new LinkedHashSet<>();
        for (Choice choice : choices) {
            if (choice instanceof Choice.Accept accept) {
                ids.add(accept.id());
            } else if (choice instanceof Choice.Reject reject) {
                ids.add(reject.id());
            }
        }
        ids.removeIf(decisions.byId()::containsKey);
        return ids;
    }

    Decisions decisions() {
        return new Decisions(before.file(), rulings);
    }

    List<String> ids() {
        return ids.stream().distinct().toList();
    }

    private void undo(String id) {
        if (rulings.remove(id) == null && !ids.contains(id)) {
            throw new Refusal("There is no decision " + id + " to undo. The command proposals --decided lists them.");
        }
        ids.add(id);
    }

    /** To repeat a decision changes nothing, unless it brings other codes or a reason. A person's earlier reason stays. */
    private void rule(Subject subject, boolean accepted) {
        String id = subject.id();
        Ruling earlier = reopened.remove(id) ? null : rulings.get(id);
        if (earlier != null && earlier.accepted() != accepted) {
            throw new Refusal("Nothing was recorded: " + id + " was " + earlier.verdict() + " by " + earlier.by()
                    + " at " + earlier.at() + ". Undo that first.");
        }
        if (earlier == null || !earlier.subject().equals(subject) || signature.why() != null) {
            String why =
                    signature.why() == null && earlier != null && earlier.by().equals(signature.by())
                            ? earlier.why()
                            : signature.why();
            rulings.put(
                    id,
                    new Ruling(subject, accepted, signature.by(), now, why, earlier == null ? null : earlier.sides()));
        }
        ids.add(id);
    }

    private static Subject edited(Subject subject, @Nullable Map<String, String> codes) {
        if (codes == null) {
            return subject;
        }
        if (subject instanceof ColumnMerge merge) {
            return merge.withCodes(codes);
        }
        if (!(subject instanceof Respelling respelling)) {
            throw new Refusal("Nothing was recorded: " + subject.id() + " has no code map to edit.");
        }
        if (codes.isEmpty()) {
            throw new Refusal(
                    "Nothing was recorded: without a code, " + subject.id() + " would do nothing. Reject it instead.");
        }
        return respelling.withCodes(codes);
    }
}
