package dev.tributary.jobs.review.page;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.tributary.jobs.decision.ColumnMask;
import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.jobs.decision.NewColumns;
import dev.tributary.jobs.decision.RowLink;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.review.Choice;
import dev.tributary.jobs.review.Consequences;
import dev.tributary.jobs.review.QuarantineReason;
import dev.tributary.jobs.review.Review;
import dev.tributary.jobs.review.Signature;
import dev.tributary.state.Refusal;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Answers the page's calls, each of which takes a {@link PageRequest} and gives JSON. It can be shared between threads. */
final class PageApi implements AutoCloseable {
    /** Beyond this many proposals about columns at once, their rows are not counted, since each count reads a table. */
    private static final int MOST_COUNTED = 25;

    private final List<Path> files;
    private final Review review;
    private final RowHandles handles = new RowHandles();
    private volatile @Nullable Reading last;

    /** @param versions the files' times of change before it was read */
    private record Reading(List<FileTime> versions, ReviewState state) {}

    /** @param losses if there are any, nothing was recorded, and the page must ask for consent */
    record Recorded(List<String> ids, String note, List<String> losses) {}

    /** @param details the changes to tables and rules, in the words of the {@code apply} command */
    record Effect(List<String> sentences, List<String> details) {}

    private PageApi(Path file) {
        this.files = List.of(file, DecisionsFile.beside(file));
        this.review = Review.open(file);
    }

    static PageApi open(Path file) throws SQLException, IOException {
        PageApi api = new PageApi(file);
        try {
            api.state(true);
            return api;
        } catch (SQLException | IOException | RuntimeException e) {
            api.close();
            throw e;
        }
    }

    String call(String name, String json) throws SQLException, IOException, InterruptedException {
        PageRequest request = PageRequest.parse(json);
        Object answer =
                switch (name) {
                    case "accept" -> decide(request.acceptances(), request);
                    case "reject" -> decide(request.choices(Choice.Reject::new), request);
                    case "undo" -> decide(request.choices(Choice.Undo::new), request);
                    case "link", "part" -> {
                        RowPair rows = rows(request);
                        yield decide(
                                List.of(new Choice.Rows(
                                        request.table(), rows.first(), rows.second(), name.equals("link"))),
                                request);
                    }
                    default -> {
                        try (WarehouseReads reads = new WarehouseReads(state(name.equals("list")))) {
                            yield read(name, request, reads);
                        }
                    }
                };
        return withoutHashes(Json.write(answer));
    }

    String withoutHashes(String text) {
        return Objects.requireNonNull(last).state().masked().withoutHashes(text);
    }

    @Override
    public void close() {
        review.close();
    }

    private Object read(String name, PageRequest request, WarehouseReads reads)
            throws SQLException, InterruptedException {
        ReviewState state = reads.state();
        return switch (name) {
            case "list" -> EntryList.read(reads);
            case "evidence" -> Evidence.of(reads, state.subject(request.id()));
            case "effect" -> effect(request, reads);
            case "rows" -> new RecordViews(reads, request.table(), handles).rows(request.words());
            case "links" -> new RecordViews(reads, request.table(), handles).links(request.words());
            case "pair" -> compare(request, reads);
            case "mapping" -> MappedTable.of(state.worklist().catalog());
            case "quarantine" -> quarantine(state.masked());
            case "status" -> JobHealth.read(state);
            default -> throw new BadRequest("There is no such call.");
        };
    }

    /** An edit of either file is noticed at once, since it may have added a mask. */
    private ReviewState state(boolean anew) throws SQLException, IOException {
        List<FileTime> versions = new ArrayList<>();
        for (Path file : files) {
            versions.add(Files.exists(file) ? Files.getLastModifiedTime(file) : FileTime.fromMillis(0));
        }
        Reading reading = last;
        if (anew || reading == null || !reading.versions().equals(versions)) {
            reading = new Reading(versions, ReviewState.read(review));
            last = reading;
        }
        return reading.state();
    }

    private RowPair rows(PageRequest request) {
        return RowPair.of(handles.row(request.first()), handles.row(request.second()));
    }

    /** The two rows of an entry, or else those that the handles name. */
    private RecordViews.Comparison compare(PageRequest request, WarehouseReads reads) throws SQLException {
        Subject subject = request.ids().isEmpty()
                ? new RowLink(request.table(), rows(request))
                : reads.state().subject(request.id());
        if (!(subject instanceof RowLink link)) {
            throw new BadRequest("This entry is not about two rows.");
        }
        return new RecordViews(reads, link.table(), handles)
                .compare(link.rows())
                .orElseThrow(() -> new Refusal("One of these rows is no longer in the warehouse."));
    }

    private Effect effect(PageRequest request, WarehouseReads reads) throws SQLException, InterruptedException {
        List<Subject> subjects =
                request.ids().stream().map(reads.state()::subject).toList();
        List<Subject> rules = subjects.stream()
                .filter(subject -> !(subject instanceof RowLink))
                .toList();
        List<String> sentences = new ArrayList<>();
        ListMultimap<String, RowLink> links =
                Multimaps.index(Iterables.filter(subjects, RowLink.class), RowLink::table);
        for (String table : links.keySet()) {
            sentences.addAll(new LinkEffects(reads, new LinkedTable(reads, table))
                    .ofLinking(Lists.transform(links.get(table), RowLink::rows)));
        }
        if (rules.isEmpty()) {
            return new Effect(sentences, List.of());
        }
        // The trial of a mask or a new column samples the sources anew, which is too much for each step through the
        // list.
        Consequences preview =
                rules.stream().allMatch(subject -> subject instanceof ColumnMask || subject instanceof NewColumns)
                        ? null
                        : review.preview(request.acceptances());
        for (Subject subject : Iterables.limit(rules, MOST_COUNTED)) {
            sentences.addAll(RuleEffects.of(
                    reads, subject, preview == null ? reads.state().loaded() : preview.after()));
        }
        if (rules.size() > MOST_COUNTED) {
            sentences.add("The rows of " + Wording.count(rules.size() - MOST_COUNTED, "more proposal")
                    + " were not counted.");
        }
        if (preview == null) {
            sentences.add(
                    "This page hides the column at once. The warehouse follows only when someone stops the job and"
                            + " runs it with --rebuild, and until then no later decision takes effect.");
            return new Effect(sentences, List.of());
        }
        sentences.addAll(preview.losses());
        sentences.add(preview.next());
        return new Effect(sentences, preview.changes());
    }

    private Recorded decide(List<Choice> choices, PageRequest request) throws SQLException {
        List<String> losses = new ArrayList<>();
        try {
            Consequences done =
                    review.decide(choices, Signature.ofUser(Strings.emptyToNull(request.why())), attempt -> {
                        if (!request.consent()) {
                            losses.addAll(attempt.losses());
                            throw new CancellationException();
                        }
                    });
            return new Recorded(done.ids(), done.next(), List.of());
        } catch (CancellationException e) {
            return new Recorded(List.of(), "", losses);
        }
    }

    private List<QuarantineReason> quarantine(MaskedColumns masked) throws SQLException {
        return review.quarantine(true).stream()
                .map(each -> masked.hidesRowsOf(each.source())
                        ? new QuarantineReason(
                                each.source(), each.rule(), each.reason(), each.rows(), List.of(), each.remedy())
                        : each)
                .toList();
    }
}
