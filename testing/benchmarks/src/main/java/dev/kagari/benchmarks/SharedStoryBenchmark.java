package dev.kagari.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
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
            List<StoryGame> games = both.stream()
                    .map(player -> player.start(story, Start.seeded(1)))
                    .toList();
            // Back to the start each time, so that the games do not fill the heap.
            InterleavedRuns.Call game = client -> {
                EndlessStory.playOn(games.get(client), 0, SELECTIONS);
                games.get(client).rewind(0);
            };
            List<InterleavedRuns.Series> rates = InterleavedRuns.measure(List.of(1, 2), 50, game);
            InterleavedRuns.Series ratio = rates.get(1).over(rates.get(0));
            System.out.println(ratio.describe("Two players on one story", rates.get(1), rates.get(0))
                    + "rounds a second, at least 1.7" + (ratio.median() >= 1.7 ? ", met" : ", MISSED"));
        }
    }
}
