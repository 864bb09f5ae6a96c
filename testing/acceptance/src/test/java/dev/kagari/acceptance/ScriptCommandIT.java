package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ScriptCommandIT {
    private static final String LAPS = """
            enum Way { On, Rest }
            static mut LAP: i64 = 0;
            #[entry] fn Track() {
                LAP += 1;
                let wind = rng_choose::<Int<1, 9>>();
                s!("Lap {LAP} begins, and the wind is at force {wind} over the far bend.");
                choice!(id = "way", "Run on." => Way::On, "Rest a while." => Way::Rest);
                Track();
            }
            """;

    @TempDir
    Path folder;

    private List<String> playInLittleMemory(String script, String commands) throws Exception {
        Path file = Files.writeString(folder.resolve("laps.kagari"), script);
        Launch.Result result = Launch.of(
                        Project.JAVA, "-Xmx256m", "-p", Launch.MODULE_PATH, "-m", "dev.kagari.cli/dev.kagari.cli.Main")
                .with("play", file, "--json", "--data", folder)
                .run(commands);
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out().lines())
                .noneMatch(reply -> !reply.startsWith("{\"ok\":true") || reply.contains("warnings"));
        return result.out().lines().toList();
    }

    @Test
    void gameOfAHundredThousandSelectionsPlaysSavesAndLoadsInLittleMemory() throws Exception {
        List<String> played =
                playInLittleMemory(LAPS, "next\nchoose 0\nnext\nchoose 1\n".repeat(50_000) + "save 0\nload 0\nback\n");
        String last = Node.parse(played.get(200_000)).text("position", "text");
        assertThat(last).startsWith("Lap 100001 ");

        for (String script : List.of(LAPS, LAPS.replace("Run on.", "Keep running."))) {
            Node loaded = Node.parse(playInLittleMemory(script, "load 0\nback\nchoose 0\nsave 1\nload 1\n")
                    .get(1));
            assertThat(List.of(loaded.text("landing"), loaded.text("position", "text")))
                    .containsExactly("exact", last);
        }
    }

    @Test
    void compileErrorsKeepTheirLinesAndCarets() throws Exception {
        Path file = Files.writeString(
                folder.resolve("bad.kagari"), LAPS.replace("{wind}", "{gale}").replace("+= 1", "+= true"));
        Launch.Result result = Launch.kagari("play", file, "--data", folder).run("");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .hasLineCount(6)
                .containsSubsequence("bad.kagari:4:5: ", "^^^", "bad.kagari:6:", "^^^^^^");
    }

    @Test
    void inspectWritesTheThumbnailThatTheHostSupplied() throws Exception {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StoryGame game = kagari.start(kagari.readStory(Files.writeString(folder.resolve("laps.kagari"), LAPS)));
            int[] teal = IntStream.generate(() -> 0x008080).limit(1280 * 720).toArray();
            game.takeThumbnails(() -> Thumbnail.ofPixels(1280, 720, teal));
            game.next();
            game.save(Slot.quick());
            assertThat(kagari.slots())
                    .hasSize(2)
                    .allMatch(entry -> ((SlotEntry.Saved) entry).info().thumbnail() != null);
            kagari.exportSave(Slot.auto(0), folder.resolve("one.save"));
        }
        Path png = folder.resolve("one.png");
        assertThat(Launch.kagari("inspect", folder.resolve("one.save"), "--thumbnail", png)
                        .run("")
                        .out())
                .contains("320x180");
        assertThat(ImageIO.read(png.toFile()).getRGB(319, 179)).isEqualTo(0xFF008080);
    }
}
