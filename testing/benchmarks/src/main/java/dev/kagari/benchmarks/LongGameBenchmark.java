package dev.kagari.benchmarks;

import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** How the costs of a scripted game grow with its length. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class LongGameBenchmark {
    private TemporaryKagari scratch;
    private Story story;
    private StoryGame early;
    private StoryGame late;
    private StoryGame loader;

    @Setup
    public void prepare() throws IOException {
        scratch = TemporaryKagari.open();
        story = EndlessStory.script(scratch);
        early = EndlessStory.play(scratch.kagari(), story, 1000 / EndlessStory.STEPS_PER_SELECTION);
        late = EndlessStory.play(scratch.kagari(), story, 100_000 / EndlessStory.STEPS_PER_SELECTION);
        early.next();
        late.next();
        early.save(Slot.manual(1));
        // An imported save is replayed.
        scratch.kagari().importSave(scratch.export(late), Slot.manual(0), true);
        loader = scratch.kagari().start(story);
        scratch.kagari().flush();
    }

    @TearDown
    public void clean() throws IOException {
        scratch.close();
    }

    @Benchmark
    public Position backAtStep1000() {
        early.back();
        return early.next();
    }

    @Benchmark
    public Position backAtStep100000() {
        late.back();
        return late.next();
    }

    @Benchmark
    public LoadResult longLoadFromTheSnapshot() throws IOException {
        return (LoadResult.Loaded) loader.load(Slot.quick());
    }

    @Benchmark
    public LoadResult shortLoadFromTheSnapshot() throws IOException {
        return (LoadResult.Loaded) loader.load(Slot.manual(1));
    }

    @Benchmark
    public LoadResult longLoadByReplay() throws IOException {
        return (LoadResult.Loaded) loader.load(Slot.manual(0));
    }

    @Benchmark
    public void play10000Selections() throws IOException {
        playAndClose(10_000);
    }

    @Benchmark
    public void play100000Selections() throws IOException {
        playAndClose(100_000);
    }

    private void playAndClose(int selections) throws IOException {
        try (TemporaryKagari fresh = TemporaryKagari.open()) {
            EndlessStory.play(fresh.kagari(), story, selections);
        }
    }

    static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
