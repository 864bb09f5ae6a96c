package dev.kagari.torture.fuzz;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.backends.local.MemoryProvider;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real Kagari on a store in memory. It is wired once, since that costs more than a thousand inputs do. */
final class Sandbox {
    private static final Key GAME = new Key("game");

    private final Path folder;
    private final Backend store = new MemoryProvider().open(TestContext.of(Map.of()));
    private final Players players;

    Sandbox() {
        try {
            folder = Files.createTempDirectory("kagari-fuzz");
            folder.toFile().deleteOnExit();
            players = Kagari.builder()
                    .data(folder)
                    .use("default", store)
                    // So that an input's coverage is its own, and the same at each run.
                    .executor(Runnable::run)
                    .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                    .onWarning(warning -> {})
                    .openForPlayers();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Kagari openEmpty() throws IOException {
        return openWith(Map.of());
    }

    /** Opens a store that holds only these files, by their paths in the player's folder. */
    Kagari openWith(Map<String, byte[]> files) throws IOException {
        for (Key key : store.list(GAME)) {
            store.delete(key);
        }
        for (var file : files.entrySet()) {
            store.write(new Key(GAME + "/player/" + file.getKey()), file.getValue());
        }
        return players.open(Players.Visit.of(null));
    }

    Path fileOf(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        file.toFile().deleteOnExit();
        return Files.write(file, content);
    }

    /** What the store holds at these paths in the player's folder. */
    List<byte[]> filesUnder(String path) throws IOException {
        var files = new ArrayList<byte[]>();
        for (Key key : store.list(new Key(GAME + "/player/" + path))) {
            files.add(store.read(key).orElseThrow().bytes());
        }
        return files;
    }
}
