package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicLong;

/** What a long scripted game holds in memory, and writes. */
final class LongGameSizes {
    private LongGameSizes() {}

    static void report() throws IOException {
        // Once for nothing, so that what loading the classes takes is not counted.
        heapHeld(1000);
        double megabytes = heapHeld(100_000) / 1e6;
        System.out.printf(
                Locale.ROOT, "Memory of 100,000 selections: %.1f MB, %s%n", megabytes, Report.verdict(megabytes, 15));
        for (int selections : List.of(2000, 20_000, 100_000)) {
            LongSummaryStatistics bytes = bytesPerSelection(selections);
            System.out.printf(
                    Locale.ROOT,
                    "Written for a selection after %,d: %.1f KB on average, at most %.0f %s%n",
                    selections,
                    bytes.getAverage() / 1e3,
                    bytes.getMax() / 1e3,
                    selections == 20_000 ? Report.verdict(bytes.getAverage() / 1e3, 20) : "");
        }
    }

    /** The bytes of heap that a game holds after so many selections, once its autosaves are written. */
    private static long heapHeld(int selections) throws IOException {
        long before = LongGameBenchmark.heapInUse();
        try (TemporaryKagari scratch = TemporaryKagari.open()) {
            // Kagari holds the game until it is closed.
            EndlessStory.play(scratch.kagari(), EndlessStory.script(scratch), selections);
            scratch.kagari().flush();
            return LongGameBenchmark.heapInUse() - before;
        }
    }

    /** The bytes that each of a thousand more selections writes, meta included, when each is stored before the next. */
    private static LongSummaryStatistics bytesPerSelection(int selections) throws IOException {
        var written = new AtomicLong();
        var each = new LongSummaryStatistics();
        try (TemporaryKagari scratch =
                TemporaryKagari.open(Kagari.builder().onWrite(write -> written.addAndGet(write.size())))) {
            StoryGame game = EndlessStory.play(scratch.kagari(), EndlessStory.script(scratch), selections);
            scratch.kagari().flush();
            for (int i = 0; i < 1000; i++) {
                written.set(0);
                EndlessStory.playOn(game, selections + i, 1);
                scratch.kagari().flush();
                each.accept(written.get());
            }
        }
        return each;
    }
}
