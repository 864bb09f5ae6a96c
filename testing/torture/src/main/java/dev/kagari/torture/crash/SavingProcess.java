package dev.kagari.torture.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Phaser;

/**
 * The process that is killed. For each backend a thread opens a game, saves, autosaves, deletes and closes, over and over,
 * and prints each deed before it begins and after it is acknowledged.
 *
 * <p>Takes a folder, the first number to save, how many times to open the game, and the backends.
 */
public final class SavingProcess {
    static final String OPENING = "opening";
    static final String BEGUN = "begun";
    static final String DONE = "done";

    private static final int MOST_DEEDS_UNTIL_CLOSE = 6;

    // Unbuffered, so that each line is in the pipe, whole, before the next step is taken.
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private SavingProcess() {}

    public static void main(String[] arguments) {
        List<String> backends = List.of(arguments).subList(3, arguments.length);
        // In step, or the quickest backend would take the processor from the others.
        var pace = new Phaser(backends.size());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        for (String backend : backends) {
            Path data = Path.of(arguments[0], backend);
            new Thread(() -> play(backend, data, Long.parseLong(arguments[1]), Integer.parseInt(arguments[2]), pace))
                    .start();
        }
    }

    static NumberedGame open(String backend, Path data) throws IOException {
        return new NumberedGame(NumberedGame.builder(data).backend(backend).open());
    }

    private static void play(String backend, Path data, long first, int openings, Phaser pace) {
        var random = new SplittableRandom(first);
        long number = first;
        try {
            for (int opening = 0; opening < openings; opening++) {
                tell(backend, OPENING, "");
                try (NumberedGame game = open(backend, data)) {
                    game.resume();
                    for (int left = 1 + random.nextInt(MOST_DEEDS_UNTIL_CLOSE); left > 0; left--) {
                        pace.arriveAndAwaitAdvance();
                        SaveAction deed = draw(random, number++);
                        tell(backend, BEGUN, deed);
                        game.perform(deed);
                        tell(backend, DONE, deed);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SaveAction draw(SplittableRandom random, long number) {
        String slot = List.of("0", "1", "2", "quick").get(random.nextInt(4));
        int die = random.nextInt(10);
        return die == 0
                ? SaveAction.delete(slot)
                : die < 4 ? SaveAction.autosave(number) : SaveAction.save(slot, number);
    }

    private static void tell(String backend, String event, Object deed) throws IOException {
        synchronized (OUT) {
            OUT.write((backend + " " + event + " " + deed + "\n").getBytes(UTF_8));
        }
    }
}
