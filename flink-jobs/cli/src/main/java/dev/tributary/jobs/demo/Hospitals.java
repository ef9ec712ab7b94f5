package dev.tributary.jobs.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import com.google.common.io.Resources;
import com.google.common.util.concurrent.MoreExecutors;
import dev.tributary.jobs.runtime.embedded.EmbeddedDatabase;
import dev.tributary.operators.sql.Database;
import dev.tributary.state.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The demo's three sources and its pipeline file, all in one folder, where a later run finds them again. */
public final class Hospitals implements AutoCloseable {
    private static final String PIPELINE = "hospitals.yaml";
    private static final String MODEL = "model.sql";
    private static final String LOCK = "demo.lock";
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(250);
    private static final Duration BETWEEN_DELIVERIES = Duration.ofSeconds(10);

    private final Path folder;
    private final Closer closer = Closer.create();
    private final ScheduledExecutorService staff = Executors.newSingleThreadScheduledExecutor();

    private interface Work {
        void run() throws IOException, SQLException;
    }

    private Hospitals(Path folder) {
        this.folder = folder;
    }

    /** Creates or reopens the sources, and keeps changing them until closed. Trouble with that goes to {@code err}. */
    public static Hospitals open(Path folder, PrintWriter err) {
        Hospitals hospitals = new Hospitals(folder);
        try {
            hospitals.claim();
            hospitals.start(err);
            return hospitals;
        } catch (IOException | SQLException e) {
            hospitals.close();
            throw new Refusal(
                    "Cannot set up the demo in " + folder + ": " + e + ". Choose another folder with --dir.", e);
        } catch (RuntimeException e) {
            hospitals.close();
            throw e;
        }
    }

    public Path pipelineFile() {
        return folder.resolve(PIPELINE);
    }

    @Override
    public void close() {
        MoreExecutors.shutdownAndAwaitTermination(staff, Duration.ofSeconds(30));
        try {
            closer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void claim() throws IOException {
        Files.createDirectories(folder);
        try (Stream<Path> files = Files.list(folder)) {
            if (!Files.exists(folder.resolve(LOCK)) && files.findAny().isPresent()) {
                throw new Refusal("Cannot set up the demo in " + folder
                        + ": it holds other files. Name a new or empty folder with --dir.");
            }
        }
        FileChannel lock = closer.register(
                FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        if (lock.tryLock() == null) {
            throw new Refusal(
                    "The demo in " + folder + " is already running. Stop it, or name another folder with --dir.");
        }
        Files.writeString(folder.resolve(".gitignore"), "*\n");
    }

    private void start(PrintWriter err) throws IOException, SQLException {
        EmbeddedDatabase server = EmbeddedDatabase.open(
                folder.resolve("databases"), Map.of("wal_level", "logical", "max_slot_wal_keep_size", "1GB"));
        closer.register(server::close);
        Map<HospitalSchema, Database> addresses = new EnumMap<>(HospitalSchema.class);
        for (HospitalSchema register : HospitalSchema.values()) {
            Database database = server.database(register.database());
            addresses.put(register, database);
            DatabaseHospital hospital = closer.register(DatabaseHospital.open(register, database));
            repeat(register.database(), hospital::work, BETWEEN_WRITES, err);
        }
        repeat("west", new FileHospital(folder.resolve("west"))::send, BETWEEN_DELIVERIES, err);
        if (!Files.exists(folder.resolve(MODEL))) {
            Files.write(folder.resolve(MODEL), Resources.toByteArray(Resources.getResource(Hospitals.class, MODEL)));
        }
        writePipeline(addresses);
    }

    /** Keeps the user's edits. Only the port can differ from the last run, if something else has taken it. */
    private void writePipeline(Map<HospitalSchema, Database> addresses) throws IOException {
        Path file = pipelineFile();
        String text = Files.exists(file)
                ? Files.readString(file)
                : Resources.toString(Resources.getResource(Hospitals.class, PIPELINE), UTF_8);
        for (Map.Entry<HospitalSchema, Database> address : addresses.entrySet()) {
            String name = address.getKey().database();
            Database database = address.getValue();
            text = text.replaceAll(
                            "@" + name + "@|jdbc:postgresql://127\\.0\\.0\\.1:\\d+/" + name + "\\b", database.url())
                    .replace("@user@", requireNonNull(database.user()))
                    .replace("@password@", requireNonNull(database.password()));
        }
        // A temporary file is owner-only, as one with a password must be.
        Files.move(
                Files.writeString(Files.createTempFile(folder, ".", ".tmp"), text),
                file,
                StandardCopyOption.ATOMIC_MOVE);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private void repeat(String hospital, Work work, Duration pause, PrintWriter err) {
        Runnable task = () -> {
            try {
                work.run();
            } catch (IOException | SQLException | RuntimeException e) {
                err.println("Hospital " + hospital + " has stopped writing: " + e.getMessage());
                throw new IllegalStateException(e);
            }
        };
        staff.scheduleWithFixedDelay(task, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }
}
