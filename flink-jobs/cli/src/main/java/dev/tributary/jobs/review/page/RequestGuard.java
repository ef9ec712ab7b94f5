package dev.tributary.jobs.review.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Admits only the requests of a browser that was given the printed address.
 *
 * <p>The token is the first part of every path. A cookie would not do, because a browser sends it to every port of the host.
 */
final class RequestGuard {
    static final String LOOPBACK = "127.0.0.1";

    private static final int TOKEN_BYTES = 24;

    private final String token;
    private final int port;

    RequestGuard(int port) {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        this.token = Base64.getUrlEncoder().encodeToString(random);
        this.port = port;
    }

    URI address() {
        return URI.create("http://" + LOOPBACK + ":" + port + "/" + token + "/");
    }

    /** What follows the token in the path, such as {@code /api/list}; empty if the request is not admitted. */
    Optional<String> admit(String path, Headers headers) {
        int end = path.indexOf('/', 1) < 0 ? path.length() : path.indexOf('/', 1);
        boolean hasToken = MessageDigest.isEqual(path.substring(0, end).getBytes(UTF_8), ("/" + token).getBytes(UTF_8));
        return hasToken && isForThisHost(headers) && !isFromAnotherPage(headers)
                ? Optional.of(path.substring(end))
                : Optional.empty();
    }

    /** A site that points its own name at this machine sends that name. */
    private boolean isForThisHost(Headers headers) {
        List<String> hosts = headers.getOrDefault("Host", List.of());
        return hosts.size() == 1
                && Set.of(LOOPBACK + ":" + port, "localhost:" + port).contains(hosts.get(0));
    }

    /** A link on another page may open this one. A script, a form, an image or a frame there may not. */
    private static boolean isFromAnotherPage(Headers headers) {
        String own = "http://" + headers.getFirst("Host");
        String site = headers.getFirst("Sec-Fetch-Site");
        return !headers.getOrDefault("Origin", List.of()).stream().allMatch(own::equals)
                || (site != null && site.endsWith("-site") && !"document".equals(headers.getFirst("Sec-Fetch-Dest")));
    }
}
