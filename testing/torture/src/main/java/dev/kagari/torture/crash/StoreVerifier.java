package dev.kagari.torture.crash;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Follows what victims say of one backend, and holds its store to that after each kill. */
final class StoreVerifier {
    private final String backend;
    private final Path data;
    private final Expectations expectations = new Expectations();
    private boolean midDeed;
    private int acknowledged;
    private int interrupted;

    StoreVerifier(String backend, Path folder) {
        this.backend = backend;
        data = folder.resolve(backend);
    }

    void record(String event, String deed) {
        midDeed = event.equals(SavingProcess.BEGUN);
        if (midDeed) {
            expectations.begin(SaveAction.parse(deed));
        } else if (event.equals(SavingProcess.DONE)) {
            expectations.acknowledge(SaveAction.parse(deed));
            acknowledged++;
        }
    }

    /** It opens a copy, so that the next victim finds the store just as the kill left it. */
    void inspect() throws IOException {
        interrupted += midDeed ? 1 : 0;
        midDeed = false;
        Path copy = data.resolveSibling(backend + "-copy");
        try (Stream<Path> files = Files.walk(Files.createDirectories(data))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(data.relativize(file)));
            }
        }
        try (NumberedGame game = SavingProcess.open(backend, copy)) {
            expectations.narrowTo(game.survey());
        } catch (AssertionError | IOException e) {
            throw new AssertionError("On " + backend + ", in " + data + ": " + e.getMessage(), e);
        }
        MoreFiles.deleteRecursively(copy, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    int acknowledged() {
        return acknowledged;
    }

    @Override
    public String toString() {
        return "%s: %s writes acknowledged, %s cut short".formatted(backend, acknowledged, interrupted);
    }
}
