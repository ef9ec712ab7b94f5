package dev.tributary.benchmarks;

import dev.tributary.benchmarks.faults.FaultsBenchmark;
import dev.tributary.benchmarks.faults.SoakBenchmark;
import dev.tributary.benchmarks.speed.SpeedBenchmark;
import dev.tributary.jobs.cli.Logs;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line of the benchmarks. */
@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        showDefaultValues = true,
        subcommands = {
            SpeedBenchmark.class,
            FaultsBenchmark.class,
            SoakBenchmark.class,
            MatchingBenchmark.class,
            LinkingBenchmark.class,
            MergingBenchmark.class,
            PlanningBenchmark.class,
            ReconformBenchmark.class,
            StarBenchmark.class,
            ClusteringBenchmark.class,
            SelectionBenchmark.class,
            CombinationsBenchmark.class,
            LocalSearchBenchmark.class,
            WideBenchmark.class,
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) {
        Logs.silence();
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }
}
