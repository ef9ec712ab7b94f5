package dev.tributary.jobs.review.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.jobs.fixture.TestPipeline;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The system's Chromium, headless, driven as a person would. It downloads nothing and can reach only this machine. */
final class Browser implements AutoCloseable {
    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    /** Skips the tests if Chromium or its driver is missing, unless a variable names them. */
    Browser() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("TRIBUTARY_CHROMIUM", "chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1400,950",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(program("TRIBUTARY_CHROMEDRIVER", "chromedriver"))
                .usingAnyFreePort()
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    private static File program(String variable, String name) {
        Optional<File> found = Optional.ofNullable(System.getenv(variable))
                .map(File::new)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name))
                        .filter(File::canExecute)
                        .findFirst());
        assumeTrue(found.isPresent(), "The review page is not tested: put " + name + " on PATH, or set " + variable);
        return found.orElseThrow();
    }

    void open(URI address) {
        driver.get("about:blank");
        driver.get(address.toString());
    }

    /** Waits until no decision is on its way, and all that the page has asked for is shown. */
    void settle() {
        eventually(() -> assertThat(
                        run(
                                "return document.body.dataset.saving === 'false' && !document.querySelector('[aria-busy=true], [inert]')"))
                .isEqualTo(true));
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(TestPipeline.PATIENCE.dividedBy(2))
                .pollInterval(Duration.ofMillis(25))
                .pollInSameThread()
                .untilAsserted(assertion);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Clicks the first visible element that a selector finds. */
    void click(String selector) {
        eventually(() -> assertThat(texts(selector)).isNotEmpty());
        driver.findElements(By.cssSelector(selector)).stream()
                .filter(element -> element.isDisplayed())
                .findFirst()
                .orElseThrow()
                .click();
    }

    /** Replaces what a field holds, and leaves it. */
    void type(String selector, String text) {
        click(selector);
        driver.switchTo().activeElement().sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.BACK_SPACE, text, Keys.ENTER);
    }

    /** The text of each visible element that a selector finds, with its white space as single blanks. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) run(
                "return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"
                        + ".map((each) => each.innerText.replace(/\\s+/g, ' ').trim())",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    /** Waits until what a selector finds has all these texts. */
    void expect(String selector, String... texts) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(texts));
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The errors and warnings since the last call, those of the content security policy among them. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }
}
