package dev.kagari.web;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One Chromium for all tests, which can reach nothing but this machine. */
final class Chromium implements BeforeAllCallback {
    private static final double PATIENCE_MS = 30_000;

    // No program can work the system's folder dialog, so the picker is given a real directory handle from OPFS.
    private static final String PICKER = """
            window.showDirectoryPicker = async () =>
                (await navigator.storage.getDirectory()).getDirectoryHandle("picked", { create: true });
            """;

    // Notices would vanish before a busy machine has shown them to the test. A test of a timer installs its own clock.
    private static final String NO_LONG_TIMERS = """
            const setShortTimeout = setTimeout;
            window.setTimeout = (work, ms, ...rest) => (ms >= 2000 ? -1 : setShortTimeout(work, ms, ...rest));
            """;

    private static Browser browser;

    static boolean isInstalled() {
        return executable().isPresent();
    }

    /** A profile of its own, with no cookies and no saves. */
    static BrowserContext newProfile() {
        BrowserContext profile = browser.newContext(new Browser.NewContextOptions()
                .setViewportSize(900, 600)
                .setReducedMotion(com.microsoft.playwright.options.ReducedMotion.REDUCE));
        profile.setDefaultTimeout(PATIENCE_MS);
        profile.addInitScript(PICKER);
        profile.addInitScript(NO_LONG_TIMERS);
        return profile;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        // JUnit closes what its root store holds after the last test.
        context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Playwright.class, key -> launch(), Playwright.class);
    }

    private static Playwright launch() {
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(executable().orElseThrow())
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
        return playwright;
    }

    private static Optional<Path> executable() {
        return onThePath("chromium");
    }

    static Optional<Path> onThePath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
