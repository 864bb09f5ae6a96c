package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.StoryGame;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Checks a folder of saves of whole playthroughs on a story with one line reworded, reading the story and the files. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class CheckBenchmark {
    private static final int SAVES = 10_000;
    private static final int WALKS = 1000;

    private List<RandomPlaythrough> walks;
    private com.bladecoder.ink.runtime.Story bladeInk;
    private TemporaryKagari scratch;
    private PatchCheck check;

    @Setup
    public void prepare() throws Exception {
        walks = RandomPlaythrough.first(WALKS);
        bladeInk = RandomPlaythrough.bladeInk();
        scratch = TemporaryKagari.open(Kagari.builder().backend("memory").autoSlots(0));
        Story story = scratch.kagari().readStory(RandomPlaythrough.STORY);
        Path saves = Files.createDirectory(scratch.folder().resolve("saves"));
        for (int i = 0; i < WALKS; i++) {
            try (StoryGame game = walks.get(i)
                    .play(scratch.kagari(), story, walks.get(i).choices().size())) {
                Path file = scratch.export(game);
                for (int copy = i; copy < SAVES; copy += WALKS) {
                    Files.copy(file, saves.resolve(copy + ".save"));
                }
            }
        }
        String patched = Files.readString(RandomPlaythrough.STORY).replaceFirst("\"\\^([A-Z])", "\"^Well. $1");
        check = PatchCheck.of(Files.writeString(scratch.folder().resolve("patched.json"), patched))
                .saves(saves);
    }

    @TearDown
    public void clean() throws IOException {
        scratch.close();
    }

    @Benchmark
    public void bladeInkPlaysEverySave(Blackhole sink) throws Exception {
        for (int i = 0; i < SAVES; i++) {
            RandomPlaythrough walk = walks.get(i % WALKS);
            sink.consume(walk.play(bladeInk, walk.choices().size()));
        }
    }

    @Benchmark
    public CheckReport checkEverySave() throws IOException {
        CheckReport report = check.run();
        if (report.exact() + report.approximate() != SAVES) {
            throw new IllegalStateException("Not every save was replayed to its end.");
        }
        return report;
    }
}
