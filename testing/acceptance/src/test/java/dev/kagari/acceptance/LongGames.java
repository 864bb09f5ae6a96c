package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.testkit.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A story without an end, and ways to play it until its autosaves hold only their changes. */
abstract class LongGames {
    static final String STORY = """
            enum Deed { Buy, Sweep }
            static mut DAY: i64 = 0;
            static mut GOLD: i64 = 0;

            #[entry]
            fn Morning() {
                DAY += 1;
                s!("It is day {DAY}, and you have {GOLD} coins.");
                match choice!(id = "deed", "Buy." => Deed::Buy, "Sweep." => Deed::Sweep) {
                    Deed::Buy => { GOLD -= 1; }
                    Deed::Sweep => { GOLD += DAY % 7; }
                }
                Morning();
            }
            """;

    @TempDir
    Path folder;

    final List<Warning> warnings = new CopyOnWriteArrayList<>();
    final AtomicLong written = new AtomicLong();
    private volatile CompletableFuture<Void> release = CompletableFuture.completedFuture(null);
    private final Random random = new Random(20);

    Kagari.Builder builder(Path data) {
        return Kagari.builder()
                .data(data)
                .scheduler(new ManualClock())
                .executor(this::runUnlessHeld)
                .onWarning(warnings::add)
                .onWrite(write -> written.addAndGet(write.size()));
    }

    private void runUnlessHeld(Runnable task) {
        CompletableFuture<Void> gate = release;
        var thread = new Thread(() -> {
            gate.join();
            task.run();
        });
        thread.setDaemon(true);
        thread.start();
    }

    StoryGame start(Kagari kagari, String text) throws IOException {
        return kagari.start(
                kagari.readStory(Files.writeString(folder.resolve("market.kagari"), text)), Start.seeded(1));
    }

    StoryGame play(StoryGame game, int selections) {
        for (int done = 0; done < selections; done++) {
            Games.readOn(game);
            game.choose(random.nextInt(2));
        }
        Games.readOn(game);
        return game;
    }

    static long day(StoryGame game) {
        return game.variables().get("crate::DAY").asLong();
    }

    /** 3,000 selections at once, and then so many that are each stored before the next. */
    long playLong(Kagari.Builder builder, int stored) throws IOException {
        try (Kagari kagari = builder.open()) {
            return day(playLong(kagari, stored));
        }
    }

    StoryGame playLong(Kagari kagari, int stored) throws IOException {
        // Or the speed of the machine would decide which of them become bases.
        release = new CompletableFuture<>();
        StoryGame game = play(start(kagari, STORY), 3000);
        release.complete(null);
        kagari.flush();
        written.set(0);
        return playStored(kagari, game, stored);
    }

    StoryGame playStored(Kagari kagari, StoryGame game, int selections) throws IOException {
        for (int i = 0; i < selections; i++) {
            play(game, 1);
            kagari.flush();
        }
        return game;
    }

    /** As {@link #playLong}, by a launch that is then killed, so that its last autosave needs its base. */
    long playLongAndCrash(Kagari.Builder builder, int stored) throws IOException {
        Kagari kagari = builder.open();
        long day = day(playLong(kagari, stored));
        kagari.abandon();
        return day;
    }

    StoryGame resumed(Kagari kagari) throws IOException {
        StoryGame game = start(kagari, STORY);
        Games.loaded(game.loadNewest());
        return game;
    }

    List<Warning.Kind> warned() {
        return warnings.stream().map(Warning::kind).toList();
    }

    long dayOnContinuing(Kagari.Builder builder) throws IOException {
        try (Kagari kagari = builder.open()) {
            StoryGame game = resumed(kagari);
            // Whole: its trace leads from the start to the same place.
            assertThat(game.backlog()).hasSize((int) (2 * day(game)));
            return day(game);
        }
    }

    static List<Path> autosaves(Path data) throws IOException {
        try (Stream<Path> files = Files.list(data.resolve("game/player/auto"))) {
            return files.filter(file -> file.toString().endsWith(".save"))
                    .sorted()
                    .toList();
        }
    }

    static boolean isBase(Path autosave) {
        return !autosave.getFileName().toString().contains(".on-");
    }
}
