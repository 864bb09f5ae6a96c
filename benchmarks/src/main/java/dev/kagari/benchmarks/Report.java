package dev.kagari.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the benchmarks on a story, and prints each as a ratio to its baseline. */
public final class Report {
    private record Ratio(String label, String measured, String baseline, double target) {}

    private static final double NO_TARGET = Double.POSITIVE_INFINITY;
    private static final List<Ratio> RATIOS = List.of(
            new Ratio("Replay, same story", "replayOnTheSameStory", "bladeInkPlays", 1.25),
            new Ratio("Replay, patched story", "replayOnAPatchedStory", "bladeInkPlays", 1.25),
            new Ratio("Load from the snapshot", "loadFromTheSnapshot", "bladeInkPlays", NO_TARGET),
            new Ratio("Autosave, game's thread", "autosave", "bladeInkToJson", 1.5),
            new Ratio("Durable save", "save", "bareWrite", 1.3),
            new Ratio("Durable save and meta", "saveWithMeta", "bareWriteWithMeta", 1.3),
            new Ratio("Script against ink", "marketAsAScript", "marketInInk", 0.1),
            new Ratio("Back, late against early", "backAtStep100000", "backAtStep1000", 3),
            new Ratio("Long load, snapshot", "longLoadFromTheSnapshot", "longLoadByReplay", NO_TARGET),
            new Ratio("Ten times the selections", "play100000Selections", "play10000Selections", 10));

    private Report() {}

    public static void main(String[] arguments) throws RunnerException, IOException {
        var options = new OptionsBuilder()
                .include(arguments[1])
                .jvmArgsAppend(
                        "-Dkagari.story=" + Path.of(arguments[0]).toAbsolutePath(),
                        "-Xms1g",
                        "-Xmx1g",
                        "-XX:+AlwaysPreTouch")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(Integer.parseInt(System.getenv().getOrDefault("FORKS", "3")))
                .warmupIterations(Integer.parseInt(System.getenv().getOrDefault("WARMUP", "12")))
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(5)
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true);
        var results = new HashMap<String, Result<?>>();
        for (RunResult run : new Runner(options.build()).run()) {
            results.put(run.getPrimaryResult().getLabel(), run.getPrimaryResult());
        }
        System.out.println();
        for (Ratio ratio : RATIOS) {
            Result<?> measured = results.get(ratio.measured());
            Result<?> baseline = results.get(ratio.baseline());
            if (measured != null && baseline != null) {
                double value = measured.getScore() / baseline.getScore();
                String verdict = "target " + ratio.target() + (value <= ratio.target() ? ", met" : ", MISSED");
                System.out.printf(
                        Locale.ROOT,
                        "%-26s %6.3f x   %s against %s   %s%n",
                        ratio.label(),
                        value,
                        time(measured),
                        time(baseline),
                        Double.isFinite(ratio.target()) ? verdict : "");
            }
        }
        if (results.containsKey("play100000Selections")) {
            // Once for nothing, so that what loading the classes takes is not counted.
            LongGameBenchmark.heapHeld(1000);
            double small = LongGameBenchmark.heapHeld(10_000) / 1e6;
            double large = LongGameBenchmark.heapHeld(100_000) / 1e6;
            System.out.printf(
                    Locale.ROOT,
                    "%-26s %6.3f x   %.1f MB against %.1f MB   target 10%n",
                    "Their memory",
                    large / small,
                    large,
                    small);
        }
    }

    private static String time(Result<?> result) {
        return String.format(Locale.ROOT, "%9.1f +- %-7.1f us", result.getScore(), result.getScoreError());
    }
}
