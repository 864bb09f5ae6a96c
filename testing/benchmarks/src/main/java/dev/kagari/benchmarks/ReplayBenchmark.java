package dev.kagari.benchmarks;

import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Loads decoded saves of whole playthroughs. The baseline plays the same paths on one reused blade-ink story. */
@State(Scope.Benchmark)
@OperationsPerInvocation(ReplayBenchmark.WALKS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class ReplayBenchmark {
    static final int WALKS = 10;

    private final List<Recording> saves = new ArrayList<>();
    private final List<Recording> savesOfAnotherVersion = new ArrayList<>();
    private List<RandomPlaythrough> walks;
    private Story story;
    private com.bladecoder.ink.runtime.Story bladeInk;

    @Setup
    public void prepare() throws Exception {
        walks = RandomPlaythrough.first(WALKS);
        bladeInk = RandomPlaythrough.bladeInk();
        try (TemporaryKagari scratch = TemporaryKagari.open()) {
            story = scratch.kagari().readStory(RandomPlaythrough.STORY);
            for (RandomPlaythrough walk : walks) {
                Path file = scratch.export(
                        walk.play(scratch.kagari(), story, walk.choices().size()));
                Recording save = ((SaveBody.Replay)
                                SaveFormat.decode(Files.readAllBytes(file)).body())
                        .recording();
                saves.add(save);
                savesOfAnotherVersion.add(new Recording(
                        save.engine(),
                        "another hash",
                        save.story(),
                        save.trace(),
                        save.bookmark(),
                        save.lineSnapshot(),
                        save.variables()));
            }
        }
    }

    @Benchmark
    public void bladeInkPlays(Blackhole sink) throws Exception {
        for (RandomPlaythrough walk : walks) {
            sink.consume(walk.play(bladeInk, walk.choices().size()));
        }
    }

    @Benchmark
    public void replayOnTheSameStory(Blackhole sink) {
        load(saves, false, sink);
    }

    /** The patch is off the path, so each selection is recognised and recorded afresh without a search. */
    @Benchmark
    public void replayOnAPatchedStory(Blackhole sink) {
        load(savesOfAnotherVersion, false, sink);
    }

    @Benchmark
    public void loadFromTheSnapshot(Blackhole sink) {
        load(saves, true, sink);
    }

    private void load(List<Recording> recordings, boolean trustSnapshot, Blackhole sink) {
        for (Recording recording : recordings) {
            sink.consume(((StoryLoader.Arrived)
                            new StoryLoader(recording, List.of(), story, Start.seeded(1)).replay(trustSnapshot))
                    .play());
        }
    }
}
