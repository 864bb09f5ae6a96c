package dev.kagari.benchmarks;

import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an autosave at a playthrough's last choice costs the game's thread, with the writer asleep. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class AutosaveBenchmark {
    private TemporaryKagari scratch;
    private Story story;
    private RandomPlaythrough walk;
    private StoryGame game;
    private com.bladecoder.ink.runtime.Story bladeInk;

    @Setup
    public void prepare() throws Exception {
        walk = RandomPlaythrough.first(1).get(0);
        bladeInk = RandomPlaythrough.bladeInk();
        scratch = TemporaryKagari.open();
        story = scratch.kagari().readStory(RandomPlaythrough.STORY);
        try (StoryGame played =
                walk.play(scratch.kagari(), story, walk.choices().size() - 1)) {
            played.choose(0);
            // Loading an imported save replays it, and so leaves no snapshot for the autosave to reuse.
            scratch.kagari().importSave(scratch.export(played), Slot.manual(0), true);
        }
    }

    /** Both sides have just played to the choice, so that neither finds the caches warmer. */
    @Setup(Level.Invocation)
    public void arriveAtTheChoice() throws Exception {
        scratch.kagari().flush();
        game = scratch.kagari().start(story);
        game.load(Slot.manual(0));
        game.back();
        walk.play(bladeInk, walk.choices().size() - 1);
    }

    @TearDown(Level.Invocation)
    public void leave() {
        game.close();
    }

    @TearDown
    public void clean() throws IOException {
        scratch.close();
    }

    @Benchmark
    public String bladeInkToJson() throws Exception {
        return bladeInk.getState().toJson();
    }

    /** Closing a game is its autosave and nothing more: the snapshot, the variables, and the handing over. */
    @Benchmark
    public void autosave() {
        game.close();
    }
}
