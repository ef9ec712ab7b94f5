package dev.tributary.operators.stage;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;

/** What every Flink that Tributary starts itself has in common. */
public final class LoopbackFlink {
    private static final String LOOPBACK = "127.0.0.1";

    private LoopbackFlink() {}

    /** It listens only on this machine, and its web UI neither takes nor cancels a job. */
    public static Configuration settings() {
        return new Configuration()
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                // Flink always sends this header, by default with *. No page has this origin.
                .set(WebOptions.ACCESS_CONTROL_ALLOW_ORIGIN, "https://none.invalid")
                .set(WebOptions.SUBMIT_ENABLE, false)
                .set(WebOptions.CANCEL_ENABLE, false);
    }
}
