package dev.kagari.platforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A runtime for a game that maps its objects needs no recipe, since all of its jars are named modules. */
class LinkedRuntimeIT {
    @Test
    void linkedGameSavesAndLoads(@TempDir Path folder) throws Exception {
        List<Path> modules = Builds.gameJars().stream()
                .filter(jar -> !jar.getFileName().toString().matches("game.jar|.*ink.jar"))
                .toList();
        Path runtime = folder.resolve("runtime");
        Builds.run(
                Builds.tool("jlink"),
                "-p",
                Builds.pathOf(modules),
                "--add-modules",
                "dev.kagari.core,dev.kagari.transforms,dev.kagari.codecs,dev.kagari.backends.local,dev.kagari.jackson",
                "--output",
                runtime);

        Object[] game = {
            runtime.resolve("bin/java"),
            "--add-modules",
            "ALL-SYSTEM",
            "-cp",
            Builds.TARGET.resolve("game.jar"),
            Builds.MAIN,
            Files.writeString(folder.resolve("wiring.yaml"), "game: linked\n"),
            folder.resolve("data")
        };
        Builds.run(game);
        assertThat(Builds.run(game)).containsExactly("Mio visit 2 1,2 [SNOW] 3 oil shared");
    }
}
