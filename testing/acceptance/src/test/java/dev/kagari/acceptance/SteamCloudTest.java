package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays Steam's part, by the table in the manual. */
class SteamCloudTest {
    private static final Pattern ROOT_PATH =
            Pattern.compile("\\| `WinAppDataRoaming` \\| `kagari/GAME/(\\S+)` \\| `(\\S+)` \\| (Yes|No) \\|");
    private static final Wiring WIRING =
            Wiring.from("novel").history(Wiring.Undo.windowed("diff", 200).persistedHistory(Wiring.DEFAULT_STORE));

    @TempDir
    Path desk;

    @TempDir
    Path laptop;

    @Test
    void longPlayReachesAnotherComputerInFewFiles() throws IOException {
        for (int launch = 0; launch < 14; launch++) {
            try (Kagari kagari = builder(desk).open()) {
                StateGame game = kagari.startState();
                for (int i = 0; i < 30; i++) {
                    game.commit(Moment.EMPTY.titled(launch + "." + i));
                    kagari.flush();
                }
                game.save(Slot.manual(launch % 8));
                kagari.settings().set("language", Value.of("fr"));
                kagari.deviceSettings().set("fullscreen", Value.of(true));
            }
            try (Stream<Path> files = Files.walk(desk)) {
                assertThat(files.filter(Files::isRegularFile)).hasSizeLessThan(100);
            }
        }
        assertThat(download()).noneMatch(name -> name.startsWith("."));

        try (Kagari kagari = builder(laptop).open()) {
            StateGame game = kagari.startState();
            assertThat(((StateLoad.Loaded) game.loadNewest()).moment().title()).isEqualTo("13.29");
            assertThat(game.undoable()).isEqualTo(29);
            assertThat(kagari.settings().all()).containsOnlyKeys("language");
            assertThat(kagari.deviceSettings().all()).isEmpty();
        }
        assertThat(builder(laptop).doctor(false).findings()).isEmpty();
    }

    private static Kagari.Builder builder(Path data) {
        return Kagari.builder().game("tide").data(data).wiring(WIRING).onWarning(warning -> {});
    }

    private List<String> download() throws IOException {
        var names = new ArrayList<String>();
        for (Matcher row = ROOT_PATH.matcher(Files.readString(Project.ROOT.resolve("docs/platforms.md")));
                row.find(); ) {
            Path folder = desk.resolve(row.group(1).replace("GAME", "tide"));
            var pattern = folder.getFileSystem().getPathMatcher("glob:" + row.group(2));
            try (Stream<Path> files = Files.walk(folder, row.group(3).equals("Yes") ? Integer.MAX_VALUE : 1)) {
                for (Path file : files.filter(file -> pattern.matches(file.getFileName()))
                        .toList()) {
                    Path copy = laptop.resolve(desk.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                    Files.writeString(copy.resolveSibling("steam_autocloud.vdf"), "\"steam_autocloud.vdf\" {}");
                    names.add(file.getFileName().toString());
                }
            }
        }
        return names;
    }
}
