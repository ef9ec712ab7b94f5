package dev.tributary.operators.view.stage;

import com.google.common.base.Throwables;
import dev.tributary.operators.stage.LoopbackFlink;
import dev.tributary.operators.stage.WebSecret;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.InstantiationUtil;

/** A Flink on loopback that runs one bounded job, with its files in a given folder. */
public final class ScratchFlink {
    private static final String JOB = "job";
    private static final String FAILURE = "failure";

    private ScratchFlink() {}

    /** Inside a JobManager it takes a process of its own, because a second Flink would use up the space for classes. */
    static void run(JobGraph job, Path folder) throws Exception {
        if (ScratchFlink.class.getClassLoader() == MiniCluster.class.getClassLoader()) {
            runHere(job, folder);
            return;
        }
        Files.write(folder.resolve(JOB), InstantiationUtil.serializeObject(job));
        Path jobJar = Path.of(ScratchFlink.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Process flink = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "--add-opens=java.base/java.util=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path") + File.pathSeparator + jobJar,
                        ScratchFlink.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            if (flink.waitFor() != 0) {
                Path failure = folder.resolve(FAILURE);
                throw new IOException(
                        Files.exists(failure)
                                ? Files.readString(failure)
                                : "Its process ended with " + flink.exitValue());
            }
        } finally {
            flink.destroyForcibly();
        }
    }

    /** Runs the job that {@link #run} has left in a folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try {
            byte[] job = Files.readAllBytes(folder.resolve(JOB));
            runHere(InstantiationUtil.deserializeObject(job, ScratchFlink.class.getClassLoader()), folder);
            System.exit(0);
        } catch (Exception e) {
            Files.writeString(
                    folder.resolve(FAILURE), Throwables.getRootCause(e).toString());
            System.exit(1);
        }
    }

    private static void runHere(JobGraph job, Path folder) throws Exception {
        try (MiniCluster flink = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings(folder))
                .build())) {
            flink.start();
            flink.executeJobBlocking(job);
        }
    }

    static Configuration settings(Path folder) {
        return LoopbackFlink.settings()
                .set(WebSecret.OPTION, WebSecret.create())
                .set(RestOptions.BIND_PORT, "0")
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(256))
                .set(CoreOptions.TMP_DIRS, folder.toString())
                .set(CoreOptions.DEFAULT_PARALLELISM, 1)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(StateBackendOptions.STATE_BACKEND, "rocksdb");
    }
}
