package dev.kagari.benchmarks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the benchmarks on a story, and prints each as a ratio to its baseline. */
public final class Report {
    private record Ratio(String label, String measured, String baseline, double target) {}

    private static final double NO_TARGET = Double.POSITIVE_INFINITY;
    private static final List<Ratio> RATIOS = List.of(
            new Ratio("Replay, same story", "replayOnTheSameStory", "bladeInkPlays", 1.25),
            new Ratio("Replay, patched story", "replayOnAPatchedStory", "bladeInkPlays", 1.25),
            new Ratio("Load from the snapshot", "loadFromTheSnapshot", "bladeInkPlays", NO_TARGET),
            new Ratio("Autosave, game's thread", "autosave", "bladeInkToJson", 1.5),
            new Ratio("Script against ink", "marketAsAScript", "marketInInk", 0.1),
            new Ratio("Back, late against early", "backAtStep100000", "backAtStep1000", 3),
            new Ratio("Long load, snapshot", "longLoadFromTheSnapshot", "longLoadByReplay", NO_TARGET),
            new Ratio("Long load against short", "longLoadFromTheSnapshot", "shortLoadFromTheSnapshot", 3),
            new Ratio("Ten times the selections", "play100000Selections", "play10000Selections", 10),
            new Ratio("Check of 10,000 saves", "checkEverySave", "bladeInkPlaysEverySave", 2),
            new Ratio("Preview, long script", "editReachesThePreview novel.kagari", "compileAndReplay novel.kagari", 2),
            new Ratio(
                    "Preview, looping script",
                    "editReachesThePreview market.kagari",
                    "compileAndReplay market.kagari",
                    2),
            new Ratio(
                    "Preview, looping ink",
                    "editReachesThePreview market.ink.json",
                    "compileAndReplay market.ink.json",
                    2),
            new Ratio("Commit, desktop", "commitOnDesktop 2000", "kryoSerialises", 0.02),
            new Ratio("Commit, novel", "commitOnNovel", "kryoSerialises", 0.02),
            new Ratio("The same, writer asleep", "commitAfterAWrite 0", "kryoAfterAWrite 0", 0.02),
            new Ratio("The same, after a pause", "commitAfterAWrite 150", "kryoAfterAWrite 150", 0.1),
            new Ratio("Commit, ten times the state", "commitOnDesktop 20000", "commitOnDesktop 2000", 2),
            new Ratio("Undo, ten times the state", "undoOnDesktop 20000", "undoOnDesktop 2000", 2),
            new Ratio("Stalled tee, debounced", "commitInto stalledTee debounced", "commitInto memory debounced", 2),
            new Ratio("Stalled tee, immediate", "commitInto stalledTee immediate", "commitInto memory immediate", 2),
            new Ratio("Save of 3 changes, Kryo", "saveState kagari", "saveState kryo", 0.33),
            new Ratio("Save of all, Kryo", "saveAllNew", "saveState kryo", NO_TARGET),
            new Ratio("Save of all, Jackson", "saveAllNew", "saveState jackson", 1),
            new Ratio("The same with its commit", "commitAndSaveAllNew", "saveState jackson", NO_TARGET),
            new Ratio("Save of all, libGDX", "saveAllNew", "saveState libgdx", NO_TARGET),
            new Ratio("Capture a world, Kryo", "captureWorld", "kryoWritesWorld", 1.5),
            new Ratio("The same, with references", "captureWorld", "kryoWritesWorldWithReferences", 1.5),
            new Ratio("Save and load a world", "saveAndLoadWorld", "libGdxSavesAndLoadsWorld", 0.33),
            new Ratio("Load from memory, Kryo", "loadState kagari", "loadState kryo", NO_TARGET),
            new Ratio("Load from memory, Jackson", "loadState kagari", "loadState jackson", 1),
            new Ratio("Load from memory, libGDX", "loadState kagari", "loadState libgdx", NO_TARGET));
    /** A benchmark that runs without JMH, and prints its own ratios. */
    @FunctionalInterface
    private interface OwnReport {
        void report() throws Exception;
    }

    private static final Map<Class<?>, OwnReport> INTERLEAVED = Map.of(
            SaveBenchmark.class,
            SaveBenchmark::report,
            PostgresBenchmark.class,
            PostgresBenchmark::report,
            SharedStoryBenchmark.class,
            SharedStoryBenchmark::report,
            FirstSaveBenchmark.class,
            FirstSaveBenchmark::report,
            LongGameSizes.class,
            LongGameSizes::report);

    private static final String STATE_GAMES = "benchmarks\\.State";
    private static final String STORY_GAMES = "benchmarks\\.(?!State)";
    private static final String PREVIEWS = "benchmarks\\.Preview";
    private static final String NOT_PREVIEWS = "benchmarks\\.(?!Preview)";
    private static final String CHECKS = "benchmarks\\.Check";
    private static final String NOT_CHECKS = "benchmarks\\.(?!Check)";

    private Report() {}

    public static void main(String[] arguments) throws Exception {
        int forks = Integer.parseInt(System.getenv().getOrDefault("FORKS", "3"));
        int warmUps = Integer.parseInt(System.getenv().getOrDefault("WARMUP", "12"));
        var results = new HashMap<String, Result<?>>();
        run(
                options(arguments)
                        .exclude(STATE_GAMES)
                        .exclude(CHECKS)
                        .exclude(PREVIEWS)
                        .forks(forks)
                        .warmupIterations(warmUps)
                        .measurementTime(TimeValue.seconds(1)),
                results);
        // A server, a client and a compiler are much more code, and take that much longer to be compiled.
        run(
                options(arguments)
                        .exclude(NOT_PREVIEWS)
                        .forks(1)
                        .warmupIterations(3 * warmUps)
                        .measurementTime(TimeValue.seconds(2)),
                results);
        // These are many, and so short that they are compiled within a few seconds.
        run(
                options(arguments)
                        .exclude(STORY_GAMES)
                        .forks(Math.min(forks, 2))
                        .warmupIterations(Math.min(warmUps, 5))
                        .measurementTime(TimeValue.milliseconds(600)),
                results);
        // Each call takes seconds, and so is an iteration by itself.
        run(
                options(arguments)
                        .exclude(NOT_CHECKS)
                        .forks(1)
                        .warmupIterations(3)
                        .measurementTime(TimeValue.seconds(1)),
                results);
        System.setProperty("kagari.story", arguments[0]);
        Predicate<String> isWanted = Pattern.compile(arguments[1]).asPredicate();
        boolean hasRun = !results.isEmpty();
        for (var interleaved : INTERLEAVED.entrySet()) {
            if (isWanted.test(interleaved.getKey().getName())) {
                interleaved.getValue().report();
                hasRun = true;
            }
        }
        if (!hasRun) {
            throw new IllegalArgumentException("No benchmark's name matches " + arguments[1] + ".");
        }
        System.out.println();
        for (Ratio ratio : RATIOS) {
            Result<?> measured = results.get(ratio.measured());
            Result<?> baseline = results.get(ratio.baseline());
            if (measured != null && baseline != null) {
                double value = measured.getScore() / baseline.getScore();
                System.out.printf(
                        Locale.ROOT,
                        "%-28s %7.4f x   %s against %s   %s%n",
                        ratio.label(),
                        value,
                        time(measured),
                        time(baseline),
                        verdict(value, ratio.target()));
            }
        }

        if (results.containsKey("undoOnDesktop 2000")) {
            printBytes("Memory of 1,000 moments", StateMemory.ofDiffHistory(), StateMemory.ofDeepCopies(), 0.01);
        }
        if (results.containsKey("saveState kagari")) {
            for (String other : List.of("kryo", "jackson", "libgdx")) {
                printBytes(
                        "Size of a save, " + other,
                        Serializer.sizeWith("kagari"),
                        Serializer.sizeWith(other),
                        NO_TARGET);
            }
        }
    }

    private static ChainedOptionsBuilder options(String[] arguments) {
        return new OptionsBuilder()
                .include(arguments[1])
                .jvmArgsAppend(
                        "-Dkagari.story=" + Path.of(arguments[0]).toAbsolutePath(),
                        // Bare blade-ink compares integers by reference, and would misplay the example without this.
                        "-XX:AutoBoxCacheMax=1000",
                        "-Xms1g",
                        "-Xmx1g",
                        "-XX:+AlwaysPreTouch")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(5)
                .shouldFailOnError(true);
    }

    /** Files each result under its method's name and its parameters. */
    private static void run(ChainedOptionsBuilder options, Map<String, Result<?>> results) throws RunnerException {
        Options built = options.build();
        var silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        if (BenchmarkList.defaultList()
                .find(silent, built.getIncludes(), built.getExcludes())
                .isEmpty()) {
            return;
        }
        for (RunResult run : new Runner(built).run()) {
            var name = new StringJoiner(" ").add(run.getPrimaryResult().getLabel());
            run.getParams()
                    .getParamsKeys()
                    .forEach(key -> name.add(run.getParams().getParam(key)));
            results.put(name.toString(), run.getPrimaryResult());
        }
    }

    private static void printBytes(String label, long measured, long baseline, double target) {
        double value = (double) measured / baseline;
        System.out.printf(
                Locale.ROOT,
                "%-28s %7.4f x   %,d against %,d bytes   %s%n",
                label,
                value,
                measured,
                baseline,
                verdict(value, target));
    }

    static String verdict(double value, double target) {
        return Double.isFinite(target) ? "target " + target + (value <= target ? ", met" : ", MISSED") : "";
    }

    private static String time(Result<?> result) {
        return String.format(Locale.ROOT, "%10.2f +- %-8.2f us", result.getScore(), result.getScoreError());
    }
}
