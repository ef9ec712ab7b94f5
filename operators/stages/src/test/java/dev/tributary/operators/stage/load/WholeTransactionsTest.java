package dev.tributary.operators.stage.load;

import static dev.tributary.operators.stage.load.TestCatalogs.catalog;
import static dev.tributary.operators.stage.load.TestCatalogs.clustered;
import static dev.tributary.operators.stage.load.TestCatalogs.entities;
import static dev.tributary.operators.stage.load.TestCatalogs.plain;
import static dev.tributary.operators.stage.load.TestCatalogs.trained;
import static dev.tributary.operators.stage.load.TestCatalogs.widened;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.operators.stage.load.PublishingJob.Failures;
import dev.tributary.operators.stage.load.TestCatalogs.Fed;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Vitals;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.row.Counts;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What readers see while a source is between two commits, wherever the publisher fails. */
class WholeTransactionsTest {
    private PublishingJob job;

    private void start(Failures failures, Fed... tables) throws Exception {
        job = new PublishingJob(failures);
        job.send(catalog(1, tables)).checkpoint();
    }

    @AfterEach
    void stop() throws Exception {
        job.close();
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void aSourceIsSeenOnlyAtItsCommitsAndHoldsUpNoOther(Failures failures) throws Exception {
        start(failures, new Fed(plain("t"), "ab"), new Fed(plain("u"), "a"));
        job.begin("a")
                .put("a.t", "debit", -5)
                .put("b.t", "other", 1)
                .send(counted(1))
                .checkpoint();
        job.put("b.t", "other", 2)
                .send(counted(2), new Committable.CaughtUp("a", 1))
                .checkpoint();
        job.commit("a").begin("a").put("a.u", "credit", 5).checkpoint();
        assertThat(job.rows("t")).containsExactly("other=2");
        assertThat(job.rows("u")).isEmpty();
        assertThat(job.books("tally", "read")).isEmpty();
        assertThat(job.books("progress", "name")).isEmpty();

        job.commit("a").checkpoint();
        assertThat(job.rows("t")).containsExactly("debit=-5", "other=2");
        assertThat(job.rows("u")).containsExactly("credit=5");
        assertThat(job.books("tally", "read")).containsExactly("2");
        assertThat(job.books("progress", "name")).containsExactly("a");
        assertThat(job.books("part", "id")).isEmpty();
    }

    private static Committable counted(long rows) {
        return new Committable.Counted("bucket", "a.t", new Counts(rows, 0, 0, 0, List.of()));
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void workInTheRowStoreHoldsItsSourceOrEverySource(Failures failures) throws Exception {
        start(failures, new Fed(plain("t"), "ab"));
        job.put("a.t", "a", 1)
                .put("b.t", "b", 1)
                .send(new Committable.Unsettled("a"))
                .checkpoint();
        assertThat(job.rows("t")).containsExactly("b=1");
        job.put("b.t", "b", 2).send(new Committable.Unsettled()).checkpoint();
        assertThat(job.rows("t")).containsExactly("b=1");
        job.checkpoint();
        assertThat(job.rows("t")).containsExactly("a=1", "b=2");
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void sourcesWaitForEachOtherOnlyOnceBothHaveChangedATableOfEntities(Failures failures) throws Exception {
        start(failures, new Fed(entities("e"), "ab"), new Fed(plain("t"), "abc"));
        job.begin("a").put("a.t", "a", 1);
        member("b", "x", 1).checkpoint();
        assertThat(job.rows("e")).containsExactly("x=1");

        member("a", "y", 2).put("b.t", "b", 1).checkpoint();
        member("b", "z", 3).put("b.t", "b", 2).put("c.t", "c", 1).checkpoint();
        assertThat(job.rows("e")).containsExactly("x=1");
        assertThat(job.rows("_e_rows")).containsExactly("x=1");
        assertThat(job.rows("t")).containsExactly("b=1", "c=1");

        job.commit("a").checkpoint();
        assertThat(job.rows("e")).containsExactly("x=1", "y=2", "z=3");
        assertThat(job.rows("t")).containsExactly("a=1", "b=2", "c=1");
    }

    @Test
    void sourcesThatShareASeriesWaitForEachOther() throws Exception {
        start(Failures.NEVER, new Fed(TestCatalogs.series("s"), "ab"), new Fed(plain("t"), "c"));
        job.begin("a").put("a.s", "a", 1).put("b.s", "b", 2).put("c.t", "c", 3).checkpoint();
        assertThat(job.rows("s")).isEmpty();
        assertThat(job.rows("t")).containsExactly("c=3");

        job.commit("a").checkpoint();
        assertThat(job.rows("s")).containsExactly("a=1", "b=2");
    }

    private PublishingJob member(String source, String key, int value) throws Exception {
        return job.write(job.row(source + ".e", "_e_rows", key, "+matched.e", key, String.valueOf(value)))
                .put("+matched.e", key, value);
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void aCatalogThatOnlyAdmitsSchemasDoesNotWait(Failures failures) throws Exception {
        start(failures, new Fed(plain("t"), "a"));
        job.begin("a").put("a.t", "a", 1).checkpoint();
        job.send(catalog(1, new Fed(plain("t"), "ab"), new Fed(plain("u"), "ab")))
                .put("a.u", "a", 1)
                .put("b.u", "b", 1)
                .checkpoint();
        assertThat(job.rows("u")).containsExactly("b=1");
        job.commit("a").checkpoint();
        assertThat(job.rows("u")).containsExactly("a=1", "b=1");
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void aCatalogThatChangesAHeldSourceWaitsWithAllThatItConcerns(Failures failures) throws Exception {
        start(failures, new Fed(plain("t"), "ab"), new Fed(plain("u"), "c"));
        job.put("a.t", "a", 1).put("b.t", "b", 1).checkpoint();
        // The source is at a commit when the catalog comes, but no longer when its rows have been conformed again.
        job.send(catalog(2, new Fed(widened("t"), "ab"), new Fed(plain("u"), "c")), new Committable.Unsettled())
                .put("b.t", "b", "one")
                .checkpoint();
        job.begin("a").put("a.t", "a", "one").put("c.u", "c", 1).checkpoint();
        assertThat(job.rows("t")).containsExactly("a=1", "b=1");
        assertThat(job.rows("u")).containsExactly("c=1");
        assertThat(job.books("ledger", "max(revision)")).containsExactly("1");

        job.put("a.t", "a", "two").commit("a").checkpoint();
        assertThat(job.rows("t")).containsExactly("a=two", "b=one");
        assertThat(job.books("ledger", "max(revision)")).containsExactly("2");
    }

    @Test
    void aFirstLoadThatWidensItsOwnColumnHoldsUpNoOther() throws Exception {
        job = new PublishingJob(Failures.NEVER);
        job.send(
                catalog(1, new Fed(plain("t"), "a"), new Fed(plain("u"), "b")),
                catalog(1, new Fed(widened("t"), "a"), new Fed(plain("u"), "b")));
        job.begin("a").put("a.t", "a", "one").put("b.u", "b", 1).checkpoint();
        assertThat(job.rows("u")).containsExactly("b=1");
        assertThat(job.rows("t")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Failures.class)
    void heldRowsGetTheLabelsOfTheModelThatOvertookThem(Failures failures) throws Exception {
        start(failures, new Fed(clustered("t"), "ab"));
        job.begin("a").put("a.t", "before any", 5).send(trained("t", 0)).checkpoint();
        job.write(job.row("a.t", "t", "under the first", "5").withCluster(0)).checkpoint();
        job.send(trained("t", 1)).checkpoint();
        job.write(job.row("a.t", "t", "under the second", "5").withCluster(1))
                .commit("a")
                .checkpoint();
        assertThat(job.column("SELECT _cluster FROM t")).containsExactly("1", "1", "1");
    }

    @Test
    void aSourceMayLeaveThePipelineOnlyAtOneOfItsCommits() throws Exception {
        start(Failures.NEVER, new Fed(plain("t"), "ab"));
        job.begin("a").put("a.t", "a", 1).checkpoint();
        assertThatThrownBy(() -> job.restoreWith("b"))
                .rootCause()
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("Source a has left the file", "--rebuild");
        assertThat(job.rows("t")).isEmpty();

        job.restoreWith("a", "b");
        job.commit("a").checkpoint();
        job.begin("a").checkpoint();
        job.restoreWith("b");
        job.checkpoint();
        assertThat(job.rows("t")).containsExactly("a=1");
        assertThat(job.books("part", "id")).isEmpty();
    }

    @Test
    void aJobWhoseOnlySourceIsHeldCommitsOnceAndShowsWhatWaits() throws Exception {
        start(Failures.NEVER, new Fed(plain("t"), "a"));
        job.restoreWith("a");
        job.begin("a")
                .put("a.t", "1", 1)
                .put("a.t", "2", 1)
                .send(pulse("a", 100))
                .checkpoint();
        assertThat(job.books("pulse", "withheld")).containsExactly("2");
        job.put("a.t", "3", 1).checkpoint();
        assertThat(job.books("ledger", "epoch || ':' || changes")).containsExactly("1:0", "2:0");
    }

    @Test
    void aHeldSourceGrowsStale() throws Exception {
        start(Failures.NEVER, new Fed(plain("t"), "ab"));
        job.put("a.t", "a", 1).send(pulse("a", 100), pulse("b", 100)).checkpoint();
        job.begin("a")
                .put("a.t", "a", 2)
                .put("b.t", "b", 1)
                .send(pulse("a", 200), pulse("b", 200))
                .checkpoint();
        assertThat(job.books("pulse", "source || published_to")).containsExactly("a100", "b200");
        job.commit("a").checkpoint();
        assertThat(job.books("pulse", "source || published_to")).containsExactly("a200", "b200");
    }

    private static Committable pulse(String source, long readTo) {
        return new Committable.Pulse(new Vitals(source, readTo, readTo, 0, null, null, 0, null));
    }
}
