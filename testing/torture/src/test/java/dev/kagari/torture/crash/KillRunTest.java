package dev.kagari.torture.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The short form of {@code testing/torture/kill}. */
@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
class KillRunTest {
    @TempDir
    Path folder;

    @Test
    void killedProcessLosesNothingOnFilesOrH2() throws Exception {
        var run = new KillRun(folder, List.of("filesystem", "h2"));
        for (int kill = 0; kill < 8 || run.acknowledged() < 8; kill++) {
            run.killOne();
        }
        assertThat(folder.resolve("h2/saves.mv.db")).isNotEmptyFile();
        assertThat(folder.resolve("filesystem/game/player/auto")).isNotEmptyDirectory();
    }

    @Test
    void storeThatForgetsIsCaught() {
        var run = new KillRun(folder, List.of("memory"));
        assertThatThrownBy(() -> {
                    while (run.acknowledged() < 20) {
                        run.killOne();
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("On memory", "holds nothing");
    }
}
