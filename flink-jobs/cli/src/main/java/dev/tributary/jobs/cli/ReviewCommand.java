package dev.tributary.jobs.cli;

import dev.tributary.jobs.review.page.ReviewServer;
import dev.tributary.jobs.runtime.embedded.Interrupts;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "review",
        description = "Serves the proposals as a page on 127.0.0.1, to accept and reject them in a browser.")
final class ReviewCommand implements Callable<Integer> {
    private static final int LAST_PORT = 65_535;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The pipeline file.")
    private Path file;

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on. The default is any that is free.")
    private int port;

    @Override
    public Integer call() throws Exception {
        if (port < 0 || port > LAST_PORT) {
            throw new ParameterException(spec.commandLine(), "--port must be between 1 and " + LAST_PORT + ".");
        }
        try (Interrupts interrupts = Interrupts.catchSignals();
                ReviewServer server = ReviewServer.start(file, port)) {
            spec.commandLine().getOut().println("The review page is at " + server.address());
            spec.commandLine()
                    .getErr()
                    .println(
                            "Whoever has this address, on this machine, can see rows and decide. Ctrl-C stops the page.");
            interrupts.await();
        }
        return ExitCode.OK;
    }
}
