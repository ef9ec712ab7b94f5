package dev.tributary.jobs.review.page;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_SEE_OTHER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.io.Resources;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.state.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the review page of one pipeline on the loopback interface, until it is closed. */
public final class ReviewServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReviewServer.class);

    private static final String API = "/api/";
    private static final Pattern ASSET = Pattern.compile("/([a-z-]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
    private static final int LARGEST_REQUEST_BYTES = 16 << 20;

    /** The page can load only its own files, and with Trusted Types the browser refuses to parse any string as HTML. */
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
            "Referrer-Policy",
            "no-referrer",
            "Cache-Control",
            "no-store",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin");

    private final HttpServer server;
    private final RequestGuard guard;
    private final PageApi api;
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("review-%d")
            .setDaemon(true)
            .build());

    private record Response(int status, String type, String body) {
        static Response text(int status, String text) {
            return new Response(status, "text/plain", text);
        }
    }

    private ReviewServer(HttpServer server, PageApi api) {
        this.server = server;
        this.guard = new RequestGuard(server.getAddress().getPort());
        this.api = api;
    }

    /**
     * Reads the list once, so that a wrong file fails here, and starts serving.
     *
     * @param file the pipeline file, which is read again as it and its decisions change
     * @param port 0 for any that is free
     */
    public static ReviewServer start(Path file, int port) throws SQLException, IOException {
        // Otherwise each answer's body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        PageApi api = PageApi.open(file);
        HttpServer server;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddresses.forString(RequestGuard.LOOPBACK), port), 0);
        } catch (IOException e) {
            api.close();
            throw new Refusal(
                    "Cannot serve the review page on port " + port + ": " + e.getMessage()
                            + ".\nName another with --port, or leave that out to take a free one.",
                    e);
        }
        ReviewServer review = new ReviewServer(server, api);
        server.createContext("/", review::handle);
        server.setExecutor(review.threads);
        server.start();
        return review;
    }

    /** The page's address. Whoever has it, on this machine, can see the warehouse's rows and decide. */
    public URI address() {
        return guard.address();
    }

    /** Lets a decision that is being recorded finish. */
    @Override
    public void close() {
        server.stop(0);
        MoreExecutors.shutdownAndAwaitTermination(threads, Duration.ofSeconds(20));
        api.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = respond(exchange);
            byte[] body = response.body().getBytes(UTF_8);
            HEADERS.forEach(exchange.getResponseHeaders()::set);
            exchange.getResponseHeaders().set("Content-Type", response.type() + "; charset=utf-8");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(response.status(), -1);
            } else {
                exchange.sendResponseHeaders(response.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Response respond(HttpExchange exchange) throws IOException {
        Optional<String> admitted = guard.admit(exchange.getRequestURI().getRawPath(), exchange.getRequestHeaders());
        if (admitted.isEmpty()) {
            return Response.text(
                    HTTP_FORBIDDEN, "Open the whole address that the review command printed. It is new at each start.");
        }
        String path = admitted.get();
        String method = path.startsWith(API) ? "POST" : "GET";
        if (!exchange.getRequestMethod().equals(method)) {
            exchange.getResponseHeaders().set("Allow", method);
            return Response.text(HTTP_BAD_METHOD, "This address takes only " + method + ".");
        }
        if (path.isEmpty()) {
            exchange.getResponseHeaders().set("Location", address().getRawPath());
            return Response.text(HTTP_SEE_OTHER, "The address ends with a slash.");
        }
        return path.startsWith(API)
                ? call(path.substring(API.length()), exchange)
                : asset(path.equals("/") ? "/index.html" : path);
    }

    private static Response asset(String path) throws IOException {
        Matcher name = ASSET.matcher(path);
        URL file = name.matches() ? ReviewServer.class.getResource("web/" + name.group(1)) : null;
        return file == null
                ? Response.text(HTTP_NOT_FOUND, "The review page has no such file.")
                : new Response(HTTP_OK, TYPES.getOrDefault(name.group(2), ""), Resources.toString(file, UTF_8));
    }

    private Response call(String name, HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(LARGEST_REQUEST_BYTES + 1);
        if (body.length > LARGEST_REQUEST_BYTES) {
            return Response.text(HTTP_ENTITY_TOO_LARGE, "That is too much at once. Select fewer entries.");
        }
        try {
            return new Response(HTTP_OK, "application/json", api.call(name, new String(body, UTF_8)));
        } catch (BadRequest e) {
            return failure(HTTP_BAD_REQUEST, e.getMessage());
        } catch (Refusal | BadPipeline e) {
            return failure(HTTP_CONFLICT, e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return failure(HTTP_INTERNAL_ERROR, "The review command is stopping.");
        } catch (SQLException | IOException | RuntimeException e) {
            LOG.warn("The review page's call {} failed", name, e);
            return failure(HTTP_INTERNAL_ERROR, "Tributary failed: " + Throwables.getRootCause(e));
        }
    }

    private Response failure(int status, @Nullable String message) {
        return Response.text(status, api.withoutHashes(String.valueOf(message)));
    }
}
