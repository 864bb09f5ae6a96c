package dev.kagari.torture.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kills a {@link SavingProcess} again and again on the same stores, and checks them after each kill. Takes an empty folder, the
 * number of kills, and the backends.
 */
public final class KillRun {
    private static final long NUMBERS_PER_VICTIM = 1_000_000;
    private static final int MOST_DEEDS_BEFORE_KILL = 4;
    private static final int LONGEST_DELAY_MICROS = 30_000;
    private static final int KILLED = 128 + 9;
    // Each provider on the class path would add to every start.
    private static final Pattern UNUSED_JAR = Pattern.compile("kagari-(engine|backend-(?!local|sql))[^/]*\\.jar$");

    private final Path folder;
    private final Map<String, StoreVerifier> witnesses = new LinkedHashMap<>();
    private final Random random = new Random();
    private final List<String> java = new ArrayList<>(List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-cp",
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !UNUSED_JAR.matcher(entry).find())
                    .collect(joining(File.pathSeparator))));
    private int kills;
    private int killsAtStart;
    private long startNanos;

    KillRun(Path folder, List<String> backends) {
        this.folder = folder;
        backends.forEach(backend -> witnesses.put(backend, new StoreVerifier(backend, folder)));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        var run = new KillRun(Path.of(arguments[0]), List.of(arguments).subList(2, arguments.length));
        run.shareClasses();
        for (int left = Integer.parseInt(arguments[1]); left > 0; left--) {
            run.killOne();
            if (run.kills % 25 == 0 || left == 1) {
                System.out.println(run);
            }
        }
    }

    /** Throws an {@link AssertionError} if a save was lost, or if the victim could not open what the last one left. */
    void killOne() throws IOException, InterruptedException {
        Process victim = launch(List.of(), folder, Integer.MAX_VALUE);
        // A victim that hangs is ended in another way, which shows in its status.
        CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(victim.toHandle()::destroy);
        try (BufferedReader lines = victim.inputReader(UTF_8)) {
            awaitRandomMoment(lines);
            // Through the handle, which leaves the pipe open for the last words.
            victim.toHandle().destroyForcibly();
            lines.lines().forEach(this::record);
            if (victim.waitFor() != KILLED) {
                throw new AssertionError("After " + kills + " kills, a process failed or hung in " + folder + ".");
            }
        } finally {
            victim.destroyForcibly();
        }
        kills++;
        for (StoreVerifier witness : witnesses.values()) {
            witness.inspect();
        }
    }

    /** The least that any backend has acknowledged. */
    int acknowledged() {
        return witnesses.values().stream()
                .mapToInt(StoreVerifier::acknowledged)
                .min()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return "%s kills (%s during start-up), none lost. %s."
                .formatted(
                        kills,
                        killsAtStart,
                        witnesses.values().stream().map(StoreVerifier::toString).collect(joining("; ")));
    }

    /** One kill in ten falls while the stores are being opened, and so repaired after the last. */
    private void awaitRandomMoment(BufferedReader lines) throws IOException, InterruptedException {
        record(lines.readLine());
        long opening = System.nanoTime();
        if (startNanos > 0 && random.nextInt(10) == 0) {
            killsAtStart++;
            TimeUnit.NANOSECONDS.sleep(random.nextLong(startNanos));
            return;
        }
        int deeds = random.nextInt(MOST_DEEDS_BEFORE_KILL + 1) * witnesses.size();
        for (int begun = 0; begun <= deeds; ) {
            String event = record(lines.readLine());
            if (event == null) {
                return;
            } else if (event.equals(SavingProcess.BEGUN) && begun++ == 0) {
                startNanos = System.nanoTime() - opening;
            }
        }
        LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(random.nextInt(LONGEST_DELAY_MICROS)));
    }

    /** Returns the line's event, or null at the end of the output. */
    private @Nullable String record(@Nullable String line) {
        if (line == null) {
            return null;
        }
        String[] words = line.split(" ", 3);
        requireNonNull(witnesses.get(words[0]), line).record(words[1], words[2]);
        return words[1];
    }

    /** Class-data sharing makes a start cheaper. It needs a class path of jars alone. */
    private void shareClasses() throws IOException, InterruptedException {
        Path classes = folder.resolve("victim.classes");
        Process rehearsal = launch(List.of("-XX:DumpLoadedClassList=" + classes), folder.resolve("rehearsal"), 4);
        rehearsal.getInputStream().transferTo(OutputStream.nullOutputStream());
        if (rehearsal.waitFor() != 0) {
            throw new AssertionError("The saving process fails even when nobody kills it.");
        }
        java.add("-XX:SharedArchiveFile=" + folder.resolve("victim.jsa"));
        // If this fails, Java starts without the archive.
        new ProcessBuilder(Stream.concat(java.stream(), Stream.of("-Xshare:dump", "-XX:SharedClassListFile=" + classes))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    private Process launch(List<String> options, Path data, int openings) throws IOException {
        var command = new ArrayList<>(java);
        command.addAll(options);
        command.addAll(List.of(
                SavingProcess.class.getName(),
                data.toString(),
                Long.toString(kills * NUMBERS_PER_VICTIM),
                Integer.toString(openings)));
        command.addAll(witnesses.keySet());
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
