package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.wiring.Wiring;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What players have stored must open in every later version. Never change these files. */
class GoldenFormat3Test {
    static final Path GOLDEN = Project.ROOT.resolve("testing/acceptance/src/test/resources/golden/format-3");
    static final Wiring PERSISTED =
            Wiring.from("desktop").history(Wiring.Undo.windowed("diff", 200).persistedHistory(Wiring.DEFAULT_STORE));

    @TempDir
    Path data;

    static Moment day(int number) {
        var wide = new LinkedHashMap<String, Value>();
        IntStream.range(0, 70).forEach(i -> wide.put("f" + i, Value.of(i % 2 == 0)));
        return Moment.EMPTY
                .titled("Day " + number)
                .with(
                        "scalars",
                        Value.items(
                                Value.of(-number),
                                Value.of(0.5),
                                Value.of(0.1),
                                Value.of("Zoë"),
                                Value.of("篝🔥"),
                                Value.NULL))
                .with(
                        "rare",
                        Value.items(
                                Value.of(BigInteger.TEN.pow(30)),
                                Value.of(Instant.ofEpochSecond(-5, 7)),
                                new Value.Opaque(Value.of(1))))
                .with(
                        "shaped",
                        Value.Fields.EMPTY
                                .with("set", Value.members(List.of(Value.of(1))))
                                .with("map", Value.pairs(List.of(Value.of(2)), List.of(Value.of(3)))))
                .with("wide", Value.fields(wide));
    }

    @Test
    void stateInBinaryOpensWithItsPackedHistory() throws IOException {
        Project.copyFolder(GOLDEN.resolve("game-state"), data.resolve("game-state"));
        try (Kagari kagari =
                Kagari.builder().game("state").data(data).wiring(PERSISTED).open()) {
            StateGame game = kagari.startState();
            assertThat(((StateLoad.Loaded) game.loadNewest()).moment()).isEqualTo(day(26));
            for (int number = 25; number > 0; number--) {
                assertThat(game.undo()).isEqualTo(day(number));
            }
        }
    }

    @Test
    void autosaveThatHoldsOnlyItsChangesOpensWithItsWholeTrace() throws IOException {
        Project.copyFolder(GOLDEN.resolve("game-story"), data.resolve("game-story"));
        try (Kagari kagari = Kagari.builder().game("story").data(data).open()) {
            StoryGame game = kagari.start(kagari.readStory(GOLDEN.resolve("market.kagari")));
            Games.loaded(game.loadNewest());
            assertThat(game.variables()).containsEntry("crate::DAY", Value.of(705));
            assertThat(game.backlog()).hasSize(2 * 705);
        }
    }
}
