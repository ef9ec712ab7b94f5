package dev.tributary.operators.stage;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;

/** What the REST port of a Flink inside this process asks of a caller. */
public final class WebSecret {
    /** The web UI hides the value of a key that has the word "secret". */
    public static final ConfigOption<String> OPTION =
            ConfigOptions.key("tributary.web.secret").stringType().noDefaultValue();

    private static final SecureRandom RANDOM = new SecureRandom();

    private WebSecret() {}

    public static String create() {
        byte[] secret = new byte[16];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
