package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The check's page in a real browser. */
@Timeout(180)
class CheckPageIT {
    private static final String AUDIT = """
            <script src="axe.js"></script>
            <script>
              axe.run({ preload: false }).then(({ violations }) => {
                const faults = violations.map((found) => `${found.id}: ${found.nodes[0].html}`);
                if (document.documentElement.scrollWidth > innerWidth) faults.push("It is wider than the window.");
                document.body.textContent = `Faults: [${faults}]`;
              });
            </script>""";

    @TempDir
    Path folder;

    @Test
    void pageOfABrokenPatchIsAccessibleAndFitsANarrowWindow() throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(programs -> Files.isExecutable(Path.of(programs, "chromium"))),
                "There is no chromium on the PATH.");
        Path page = folder.resolve("page.html");
        Path old = Files.writeString(folder.resolve("old.kagari"), Road.of(3));
        Path patched = Files.writeString(
                folder.resolve("new.kagari"), Road.of(3).replace("\"Low road 2.\" => Way::Low, ", ""));
        Launch.kagari("check", patched, "--from", old, "--html", page).run("");
        assertThat(page).content().contains("class=\"problem\"");
        try (InputStream axe = getClass().getResourceAsStream("/axe.min.js")) {
            Files.copy(axe, folder.resolve("axe.js"));
        }
        // The page's own policy forbids all scripts.
        Files.writeString(page, Files.readString(page).replace("default-src 'none';", "") + AUDIT);

        Launch chromium = Launch.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=500,800",
                "--virtual-time-budget=60000",
                "--dump-dom");
        if (System.getProperty("user.name").equals("root")) {
            chromium.with("--no-sandbox");
        }

        assertThat(chromium.with(page.toUri()).run("").out()).contains("Faults: []");
    }
}
