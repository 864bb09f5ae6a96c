package dev.kagari.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Story;
import dev.kagari.benchmarks.InterleavedRuns.Series;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A manual save at the end of a playthrough. The baseline only writes, syncs and renames the finished bytes. */
final class SaveBenchmark {
    private static final double TARGET = 1.3;
    private static final int WARM_UP_ROUNDS = 40;

    private final Path bare;
    private @Nullable Host host;

    private SaveBenchmark(Path bare) {
        this.bare = bare;
    }

    static void report() throws Exception {
        System.out.println();
        System.out.println("A manual save: microseconds, as the median and middle half of the rounds.");
        try (TemporaryKagari scratch = TemporaryKagari.open()) {
            new SaveBenchmark(Files.createDirectory(scratch.folder().resolve("bare"))).measure(scratch);
        }
    }

    private void measure(TemporaryKagari scratch) throws Exception {
        RandomPlaythrough walk = RandomPlaythrough.any();
        StoryGame game = walk.play(
                scratch.kagari(),
                tapped(scratch.kagari().readStory(RandomPlaythrough.STORY)),
                walk.choices().size());
        byte[] saveBytes = Files.readAllBytes(scratch.export(game));
        byte[] metaBytes = Files.readAllBytes(scratch.folder().resolve("game/player/meta/player.meta"));
        InterleavedRuns.Call save = client -> game.save(Slot.manual(0));
        print("Durable save", InterleavedRuns.time(WARM_UP_ROUNDS, () -> {}, save, client -> write("save", saveBytes)));
        print("Durable save and meta", InterleavedRuns.time(WARM_UP_ROUNDS, () -> changeMeta(game), save, client -> {
            write("save", saveBytes);
            write("meta", metaBytes);
        }));
    }

    /** As reading a new line does. */
    private void changeMeta(StoryGame game) {
        game.back();
        requireNonNull(host).emit(new Effect.Add("saves", 1));
        game.next();
    }

    private static void print(String label, List<Series> times) {
        Series ratio = times.get(0).over(times.get(1));
        System.out.println(ratio.describe(label, times.get(0), times.get(1)) + Report.verdict(ratio.median(), TARGET));
    }

    private void write(String name, byte[] bytes) throws IOException {
        Path temporary = bare.resolve("temporary");
        try (FileChannel file = FileChannel.open(temporary, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(bytes));
            file.force(true);
        }
        Files.move(temporary, bare.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(bare)) {
            folder.force(true);
        }
    }

    /** The story with all that it offers, which also hands this benchmark the host of each run. */
    private Story tapped(Story story) {
        return (Story) Proxy.newProxyInstance(
                Story.class.getClassLoader(), story.getClass().getInterfaces(), (proxy, method, arguments) -> {
                    if (arguments != null && arguments[arguments.length - 1] instanceof Host given) {
                        host = given;
                    }
                    return method.invoke(story, arguments);
                });
    }
}
