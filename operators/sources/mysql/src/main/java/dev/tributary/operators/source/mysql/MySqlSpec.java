package dev.tributary.operators.source.mysql;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tributary.operators.filter.ComparisonSyntax;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.operators.source.Connector;
import dev.tributary.operators.source.DatabaseSpec;
import dev.tributary.operators.source.SourceCapability;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.operators.source.TableSelection;
import dev.tributary.operators.source.TableSettings;
import java.io.Serializable;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A MySQL server.
 *
 * @param tables patterns such as {@code shop.*}, as {@link TableSelection} reads them
 * @param scanInterval the longest time between two readings of the catalog, if it is below the usual one
 */
public record MySqlSpec(
        String name,
        FileLine place,
        @Nullable String timezone,
        Login login,
        List<String> tables,
        Duration scanInterval,
        SourceFilter where)
        implements DatabaseSpec {
    static final List<String> KEYS = List.of("url", "user", "password", "tables", "scan-interval");
    private static final List<String> SSL_MODES =
            List.of("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY");

    public MySqlSpec {
        tables = List.copyOf(tables);
    }

    /** One that keeps every row. */
    public MySqlSpec(
            String name,
            FileLine place,
            @Nullable String timezone,
            Login login,
            List<String> tables,
            Duration scanInterval) {
        this(name, place, timezone, login, tables, scanInterval, SourceFilter.NONE);
    }

    @Override
    public Optional<ComparisonSyntax> comparisons() {
        return Optional.of(new MySqlComparisons());
    }

    /** How to reach the server. The log is not read by the JDBC driver, so it needs the URL's parts. */
    public record Login(String url, String user, String password) implements Serializable {
        /** With the job's longest pause before a restart, this stays under a minute. */
        private static final Duration DEFAULT_SILENCE = Duration.ofSeconds(20);

        private static final Duration LEAST_SILENCE = Duration.ofSeconds(1);
        private static final Pattern URL = Pattern.compile(
                "jdbc:mysql://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/((?:[^?/%]|%\\p{XDigit}{2})+)(?:\\?(.*))?");

        public String host() {
            return parts().group(1);
        }

        public int port() {
            return Integer.parseInt(Objects.requireNonNullElse(parts().group(2), "3306"));
        }

        public String database() {
            return URLDecoder.decode(parts().group(3), UTF_8);
        }

        public String sslMode() {
            return parameter("sslMode").orElse("PREFERRED").toUpperCase(Locale.ROOT);
        }

        /** How long a connection may be silent, while the server is not at work for it, before it counts as broken. */
        Duration longestSilence() {
            return parameter("socketTimeout")
                    .map(Ints::tryParse)
                    .filter(millis -> millis > 0)
                    .map(millis -> Duration.ofMillis(Math.max(millis, LEAST_SILENCE.toMillis())))
                    .orElse(DEFAULT_SILENCE);
        }

        String silenceMessage() {
            return "the server has not answered for " + longestSilence().toSeconds() + " s";
        }

        private Optional<String> parameter(String name) {
            return Splitter.on('&')
                    .splitToStream(Objects.requireNonNullElse(parts().group(4), ""))
                    .filter(parameter -> parameter.startsWith(name + "="))
                    .map(parameter -> parameter.substring(name.length() + 1))
                    .reduce((first, last) -> last);
        }

        private Matcher parts() {
            Matcher parts = URL.matcher(url);
            checkState(parts.matches(), "Not a MySQL URL");
            return parts;
        }

        /** The URL without its parameters, which may hold a secret. */
        @Override
        public String toString() {
            return url.replaceFirst("\\?.*", "");
        }
    }

    @Override
    public Set<SourceCapability> capabilities() {
        return Set.of(
                SourceCapability.LOG,
                SourceCapability.TRANSACTIONS,
                SourceCapability.RENAMES,
                SourceCapability.CHUNKS,
                SourceCapability.RENAMES_IN_LOG);
    }

    @Override
    public Connector connector(String pipeline) {
        return new MySqlConnector(this);
    }

    static Optional<SourceSpec> read(Section section, Head head) {
        Optional<String> url = section.required("url").flatMap(MySqlSpec::url);
        Optional<String> user = section.required("user").flatMap(Setting::text);
        String password = section.optional("password").flatMap(Setting::anyText).orElse("");
        List<String> tables = TableSettings.patterns(section, "*");
        Duration interval = TableSettings.scanInterval(section);
        return url.flatMap(address -> user.map(name -> new Login(address, name, password)))
                .map(login -> new MySqlSpec(
                        head.name(), head.place(), head.timezone(), login, tables, interval, head.where()));
    }

    private static Optional<String> url(Setting value) {
        Optional<String> url = value.text();
        url.flatMap(MySqlSpec::fault).ifPresent(value::report);
        return url;
    }

    /** No message quotes the URL, since it can hold a password. */
    private static Optional<String> fault(String url) {
        Login login = new Login(url, "", "");
        if (!Login.URL.matcher(url).matches() || login.port() > 65_535) {
            return Optional.of("\"url\" must have the form jdbc:mysql://host:3306/database, with one host."
                    + " Give the user and the password as \"user\" and \"password\".");
        }
        if (login.parameter("user").isPresent() || login.parameter("password").isPresent()) {
            return Optional.of("\"url\" cannot have a user or a password. Give them as \"user\" and \"password\".");
        }
        // The log's connection would ignore the driver's older switches, and be less safe than was asked.
        boolean older = Stream.of("requireSSL", "verifyServerCertificate")
                .anyMatch(name -> login.parameter(name).isPresent());
        return older || !SSL_MODES.contains(login.sslMode())
                ? Optional.of(
                        "\"url\" must ask for TLS by sslMode alone, as one of " + String.join(", ", SSL_MODES) + ".")
                : Optional.empty();
    }
}
