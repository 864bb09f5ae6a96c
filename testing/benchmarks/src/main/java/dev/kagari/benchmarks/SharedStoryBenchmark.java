package dev.kagari.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.story.Story;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;

/** Two players on one ink story, each on a thread, against one. Nothing is saved, since a writer would need a third core. */
final class SharedStoryBenchmark {
    private static final int SELECTIONS = 50;

    private SharedStoryBenchmark() {}

    static void report() throws Exception {

        try (Players players = Kagari.builder()
                .data(Path.of("unused"))
                .backend("memory")
                .autoSlots(0)
                .openForPlayers()) {
            List<Kagari> both = List.of(players.open("one"), players.open("two"));
            Story story = both.get(0)
                    .readStory(
                            "market.ink.json",
                            new ByteArrayInputStream(
                                    EndlessStory.text("market.ink.json").getBytes(UTF_8)));
            InterleavedRuns.Call game = client ->
                    EndlessStory.play(both.get(client), story, SELECTIONS).close();
            List<InterleavedRuns.Series> rates = InterleavedRuns.measure(List.of(1, 2), 50, game);
            InterleavedRuns.Series ratio = rates.get(1).over(rates.get(0));
            System.out.println(ratio.describe("Two players on one story", rates.get(1), rates.get(0))
                    + "games a second, at least 1.7" + (ratio.median() >= 1.7 ? ", met" : ", MISSED"));
        }
    }
}
