package dev.kagari.benchmarks;

import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A manual save at the end of a playthrough. The baseline only writes, syncs and renames the finished bytes. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class SaveBenchmark {
    private Scratch scratch;
    private StoryGame game;
    private Host host;
    private byte[] saveBytes;
    private byte[] metaBytes;
    private Path bare;

    @Setup
    public void prepare() throws Exception {
        Walk walk = Walk.first(1).get(0);
        scratch = Scratch.open();
        game = walk.play(
                scratch.kagari(),
                new Tapped(scratch.kagari().readStory(Walk.STORY)),
                walk.choices().size());
        saveBytes = Files.readAllBytes(scratch.export(game));
        metaBytes = Files.readAllBytes(scratch.folder().resolve("game/player/meta/player.meta"));
        bare = Files.createDirectory(scratch.folder().resolve("bare"));
    }

    @TearDown
    public void clean() throws IOException {
        scratch.close();
    }

    /** Gives meta something new before each save, as reading a new line does. */
    @State(Scope.Benchmark)
    public static class NewMeta {

        @Setup(Level.Invocation)
        public void change(SaveBenchmark benchmark) {
            benchmark.game.back();
            benchmark.host.emit(new Effect.Add("saves", 1));
            benchmark.game.next();
        }
    }

    @Benchmark
    public void bareWrite() throws IOException {
        write("save", saveBytes);
    }

    @Benchmark
    public void save() throws IOException {
        game.save(Slot.manual(0));
    }

    @Benchmark
    public void bareWriteWithMeta(NewMeta changed) throws IOException {
        write("save", saveBytes);
        write("meta", metaBytes);
    }

    @Benchmark
    public void saveWithMeta(NewMeta changed) throws IOException {
        game.save(Slot.manual(0));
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

    /** The story, with its latest run's host laid open. */
    private final class Tapped implements Story {
        private final Story story;

        Tapped(Story story) {
            this.story = story;
        }

        @Override
        public String engine() {
            return story.engine();
        }

        @Override
        public String hash() {
            return story.hash();
        }

        @Override
        public boolean hasPlace(String place) {
            return story.hasPlace(place);
        }

        @Override
        public Run start(Opening opening, Host given) {
            host = given;
            return story.start(opening, given);
        }

        @Override
        public Run restore(Snapshot snapshot, Host given) {
            host = given;
            return story.restore(snapshot, given);
        }
    }
}
