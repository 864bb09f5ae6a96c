package dev.kagari.benchmarks;

import dev.kagari.api.Position;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Recording;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The same steps as a script, replayed through core with its backlog and trace, and on bare blade-ink. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class ScriptSpeedBenchmark {
    private static final int SELECTIONS = 1000;

    private Story story;
    private Recording save;
    private com.bladecoder.ink.runtime.Story bladeInk;

    @Setup
    public void prepare() throws Exception {
        bladeInk = new com.bladecoder.ink.runtime.Story(EndlessStory.text("market.ink.json"));
        try (TemporaryKagari scratch = TemporaryKagari.open()) {
            story = EndlessStory.script(scratch);
            StoryGame game = EndlessStory.play(scratch.kagari(), story, SELECTIONS);
            save = ((SaveBody.Replay) SaveFormat.decode(Files.readAllBytes(scratch.export(game)))
                            .body())
                    .recording();
            List<String> lines = game.backlog().stream()
                    .flatMap(entry ->
                            entry.position() instanceof Position.Line line ? Stream.of(line.text()) : Stream.empty())
                    .toList();
            if (!lines.equals(marketInInk().stream().map(String::strip).toList())) {
                throw new IllegalStateException("The two stories differ.");
            }
        }
    }

    @Benchmark
    public List<String> marketInInk() throws Exception {
        var lines = new ArrayList<String>();
        bladeInk.resetState();
        for (int selection = 0; selection < SELECTIONS; selection++) {
            while (bladeInk.canContinue()) {
                lines.add(bladeInk.Continue());
            }
            bladeInk.chooseChoiceIndex(
                    EndlessStory.pick(selection, bladeInk.getCurrentChoices().size()));
        }
        lines.add(bladeInk.Continue());
        return lines;
    }

    @Benchmark
    public Playthrough marketAsAScript() {
        return ((StoryLoader.Arrived) new StoryLoader(save, List.of(), story, Start.seeded(1)).replay(false)).play();
    }
}
