package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptExampleTest {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\n]*\"|\\w+|\\s+|::|=>|.");

    private static Start start(long seed) {
        return Start.seeded(seed).at(null, Value.of(seed % 2 == 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void everySaveSurvivesThePatch(int seed) throws IOException {
        try (Kagari kagari = Games.inMemory()) {
            StoryGame game = kagari.start(kagari.readStory(Project.OBSERVATORY), start(seed));
            StoryGame patched = kagari.start(kagari.readStory(Project.OBSERVATORY_PATCHED), start(0));
            var random = new Random(seed);
            while (Games.stepAtRandom(game, random)) {
                game.save(Slot.quick());
                loaded(patched.load(Slot.quick()));
                assertThat(patched.position()).hasSameClassAs(game.position());
                assertThat(patched.variables()).isEqualTo(game.variables());
            }
            assertThat(kagari.meta().counters()).containsEntry("nights", 1L);
        }
    }

    @Test
    @Timeout(300)
    void randomDamageGivesOnlyCleanErrors(@TempDir Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> listing = Files.list(Project.OBSERVATORY.getParent())) {
            files = listing.sorted().toList();
        }
        for (Path file : files) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        var random = new Random(Integer.getInteger("kagari.seed", 1));
        var outcomes = new TreeMap<String, Integer>();
        try (Kagari kagari = Games.inMemory()) {
            for (int round = Integer.getInteger("kagari.rounds", 1500); round > 0; round--) {
                Path original = files.get(random.nextInt(files.size()));
                Path copy = Files.write(
                        folder.resolve(original.getFileName()), damaged(Files.readString(original), random));
                outcomes.merge(play(kagari, folder.resolve("main.kagari"), random), 1, Integer::sum);
                Files.write(copy, Files.readAllBytes(original));
            }
        }
        assertThat(outcomes)
                .as("both the compiler and the machine were reached")
                .containsKeys("INVALID", "played");
    }

    private static String play(Kagari kagari, Path main, Random random) {
        try (StoryGame game = kagari.start(kagari.readStory(main), start(1))) {
            for (int step = 0; step < 300 && Games.stepAtRandom(game, random); step++) {
                game.screen();
            }
            return "played";
        } catch (StoryException e) {
            assertThat(e).hasNoCause();
            return e.kind().name();
        }
    }

    private static byte[] damaged(String text, Random random) {
        var tokens = new ArrayList<>(
                TOKEN.matcher(text).results().map(token -> token.group()).toList());
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String other = tokens.get(random.nextInt(tokens.size()));
            switch (random.nextInt(4)) {
                case 0 -> tokens.set(at, other);
                case 1 -> tokens.add(at, " " + other + " ");
                case 2 ->
                    tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(8)))
                            .clear();
                default ->
                    tokens.set(
                            at,
                            List.of("0", "-1", "i64::MAX", "return", "break", "loop {}", "()", "{", "\"")
                                    .get(random.nextInt(9)));
            }
        }
        byte[] bytes = String.join("", tokens).getBytes(UTF_8);
        if (random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
