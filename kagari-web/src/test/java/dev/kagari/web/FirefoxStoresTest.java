package dev.kagari.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.web.http.WebServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The browser backends in Firefox, which has no folder picker. */
@EnabledIf(
        value = "dev.kagari.web.FirefoxStoresTest#isInstalled",
        disabledReason = "There is no firefox-esr on the PATH.")
class FirefoxStoresTest extends StoresInABrowser {
    /** It is to reach nothing but the test's own server, so all else goes to a proxy at that server, which refuses it. */
    private static final String PREFERENCES = """
            user_pref("network.proxy.type", 1);
            user_pref("network.proxy.http", "127.0.0.1");
            user_pref("network.proxy.http_port", %1$s);
            user_pref("network.proxy.ssl", "127.0.0.1");
            user_pref("network.proxy.ssl_port", %1$s);
            user_pref("network.proxy.failover_direct", false);
            user_pref("network.proxy.allow_bypass", false);
            user_pref("network.trr.mode", 5);
            user_pref("network.dns.disabled", true);
            user_pref("network.captive-portal-service.enabled", false);
            user_pref("network.connectivity-service.enabled", false);
            user_pref("datareporting.policy.dataSubmissionEnabled", false);
            user_pref("browser.aboutwelcome.enabled", false);
            user_pref("termsofuse.bypassNotification", true);
            user_pref("dom.disable_open_during_load", false);
            """;

    private static final BareSessions sessions = new BareSessions();
    private static WebServer server;
    private static Process firefox;

    static boolean isInstalled() {
        return Chromium.onThePath("firefox-esr").isPresent();
    }

    @BeforeAll
    static void openTwoTabs(@TempDir Path profile) throws Exception {
        server = sessions.serve(profile);
        Files.writeString(
                profile.resolve("user.js"),
                PREFERENCES.formatted(server.address().getPort()));
        var launch = new ProcessBuilder(
                "firefox-esr",
                "--headless",
                "--no-remote",
                "--profile",
                profile.toString(),
                server.address().toString(),
                server.address().toString());
        launch.environment().put("HOME", profile.toString());
        firefox = launch.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(sessions.greetings.tryAcquire(2, 2, TimeUnit.MINUTES))
                .as("both tabs have connected")
                .isTrue();
    }

    @AfterAll
    static void close() throws Exception {
        List<ProcessHandle> helpers = firefox.descendants().toList();
        firefox.destroyForcibly().waitFor();
        helpers.forEach(ProcessHandle::destroyForcibly);
        server.close();
    }

    @Override
    BareSessions sessions() {
        return sessions;
    }
}
