package dev.kagari.backends.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class H2Test extends BackendContract {
    private static final Key KEY = new Key("game/0");

    @TempDir
    Path folder;

    @Override
    protected Backend open(Path dataFolder) throws IOException {
        return new H2Provider().open(TestContext.in(dataFolder).with("path", "db/saves"));
    }

    @Test
    void damagedFileIsNotAnEmptyStoreAndIsLeftAlone() throws IOException {
        Files.createDirectories(folder.resolve("db"));
        Path file = Files.writeString(folder.resolve("db/saves.mv.db"), "noise".repeat(5000));
        assertThatThrownBy(() -> open(folder)).isInstanceOf(IOException.class).hasMessageContaining("is damaged");
        assertThat(file).hasContent("noise".repeat(5000));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8192, -1})
    void fileThatHasLostWritesIsRefusedAndLeftAlone(int length) throws IOException {
        Path file = folder.resolve("db/saves.mv.db");
        byte[] older;
        try (Backend backend = open(folder)) {
            backend.write(KEY, new byte[1]);
            older = Files.readAllBytes(file);
            backend.write(KEY, new byte[2]);
        }
        byte[] damaged = length < 0 ? older : Arrays.copyOf(Files.readAllBytes(file), length);
        Files.write(file, damaged);
        assertThatThrownBy(() -> open(folder)).hasMessageContaining("is damaged");
        assertThat(file).hasBinaryContent(damaged);
        Files.delete(folder.resolve("db/saves.count"));
        try (Backend rest = open(folder)) {
            assertThat(rest.read(KEY).isPresent()).isEqualTo(length < 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writeThatWentIntoAGapInTheFileSurvivesACrash(boolean countSurvives) throws IOException {
        var random = new Random(1);
        // Each close leaves gaps for the next session to fill.
        for (int session = 0; session < 5; session++) {
            try (Backend backend = open(folder)) {
                for (int write = 0; write < 4; write++) {
                    byte[] value = new byte[random.nextInt(30_000)];
                    Key key = new Key("game/" + random.nextInt(3));
                    backend.write(key, value);
                    Path crashed = folder.resolve("crashed-" + session + "-" + write);
                    Files.createDirectories(crashed.resolve("db"));
                    for (String file : countSurvives ? List.of("mv.db", "count") : List.of("mv.db")) {
                        Files.copy(folder.resolve("db/saves." + file), crashed.resolve("db/saves." + file));
                    }
                    try (Backend after = open(crashed)) {
                        assertThat(after.read(key).orElseThrow().bytes().length).isEqualTo(value.length);
                    }
                }
            }
        }
    }

    @Test
    void crashesAndCleanClosesInAnyOrderLoseNothing() throws IOException {
        var random = new Random(2);
        var lengths = new HashMap<Key, Integer>();
        Path file = folder.resolve("db/saves.mv.db");
        for (int session = 0; session < Integer.getInteger("kagari.h2Sessions", 30); session++) {
            byte[] beforeClosing;
            try (Backend backend = open(folder)) {
                for (var saved : lengths.entrySet()) {
                    assertThat(backend.read(saved.getKey()).orElseThrow().bytes())
                            .as("session %s", session)
                            .hasSize(saved.getValue());
                }
                for (int write = random.nextInt(4); write > 0; write--) {
                    Key key = new Key("game/" + random.nextInt(4));
                    lengths.put(key, random.nextInt(random.nextBoolean() ? 900 : 20_000));
                    backend.write(key, new byte[lengths.get(key)]);
                }
                beforeClosing = Files.readAllBytes(file);
            }
            if (random.nextBoolean()) {
                Files.write(file, beforeClosing);
            }
        }
    }

    @Test
    void crashedFileWhoseLastWriteIsDamagedIsRefusedAndLeftAlone() throws IOException {
        byte[] damaged;
        Path crashed = Files.createDirectories(folder.resolve("crashed/db"));
        try (Backend backend = open(folder)) {
            backend.write(KEY, new byte[1]);
            int before = (int) Files.size(folder.resolve("db/saves.mv.db"));
            backend.write(KEY, new byte[2]);
            damaged = Files.readAllBytes(folder.resolve("db/saves.mv.db"));
            // Between the write's own header and footer, so that a scan still takes it for whole.
            Arrays.fill(damaged, before + 200, damaged.length - 200, (byte) 0x55);
            Files.copy(folder.resolve("db/saves.count"), crashed.resolve("saves.count"));
        }
        Path file = Files.write(crashed.resolve("saves.mv.db"), damaged);
        assertThatThrownBy(() -> open(folder.resolve("crashed"))).hasMessageContaining("is damaged");
        assertThat(file).hasBinaryContent(damaged);
    }

    @Test
    void twoInOneProcessShareTheDatabase() throws IOException {
        try (Backend one = open(folder);
                Backend other = open(folder)) {
            one.write(KEY, new byte[1]);
            other.write(KEY, new byte[2]);
            assertThat(one.read(KEY).orElseThrow().bytes()).hasSize(2);
        }
    }

    @Test
    void fileThatDisappearsIsNotAnEmptyStore() throws IOException {
        try (Backend backend = open(folder)) {
            Files.move(folder.resolve("db"), folder.resolve("away"));
            assertThatThrownBy(() -> backend.write(KEY, new byte[1])).hasMessageContaining("is gone");
            assertThatThrownBy(() -> backend.read(KEY)).hasMessageContaining("is gone");
            Files.move(folder.resolve("away"), folder.resolve("db"));
            backend.write(KEY, new byte[1]);
            assertThat(backend.read(KEY)).isPresent();
        }
    }

    @Test
    void newerLayoutIsRefused() throws Exception {
        open(folder).close();
        try (var database = new H2Database(folder.resolve("db/saves"))) {
            database.write(connection -> connection.createStatement().execute("INSERT INTO kagari_schema VALUES (2)"));
        }
        assertThatThrownBy(() -> open(folder)).hasMessageContaining("Update the game");
    }

    @Test
    void pathCannotCarryOptions() {
        assertThatThrownBy(() -> open(folder.resolve("a;MODE=MySQL"))).isInstanceOf(IllegalArgumentException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void fileThatOneMendingLeavesBehindIsMendedAgain() throws IOException {
        try (var packed = new GZIPInputStream(H2Test.class.getResourceAsStream("/needs-mending-twice.mv.db.gz"))) {
            Files.copy(packed, folder.resolve("saves.mv.db"));
        }
        Files.writeString(folder.resolve("saves.count"), "000000000000000013\n");

        try (Backend mended = new H2Provider().open(TestContext.in(folder))) {
            assertThat(mended.read(new Key("game/player/slots/1.save"))).isPresent();
        }
    }

    @Test
    void fileCutShortIsCalledDamagedEachTime() throws IOException {
        try (Backend backend = open(folder)) {
            backend.write(KEY, new byte[9000]);
        }
        Path file = folder.resolve("db/saves.mv.db");
        byte[] whole = Files.readAllBytes(file);
        for (int length = 8000; length < whole.length - 4096; length += 2500) {
            Files.write(file, Arrays.copyOf(whole, length));
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> open(folder)).as("%s bytes", length).hasMessageContaining("is damaged");
            }
        }
    }

    @Test
    void fileWhoseVeryFirstWriteWasCutShortBeginsAnew() throws IOException {
        open(folder).close();
        Path file = folder.resolve("db/saves.mv.db");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 9000));
        Files.delete(folder.resolve("db/saves.count"));

        try (Backend backend = open(folder)) {
            assertThat(backend.write(KEY, new byte[1])).isNotEqualTo(Revision.ABSENT);
        }
    }

    @Test
    void openingAndReadingCountsNoWrite() throws IOException {
        try (Backend backend = open(folder)) {
            backend.write(KEY, new byte[1]);
        }
        String count = Files.readString(folder.resolve("db/saves.count"));

        try (Backend backend = open(folder)) {
            assertThat(backend.read(KEY)).isPresent();
        }

        assertThat(folder.resolve("db/saves.count")).hasContent(count);
    }

    /** The file is from a run of kills. H2 closed it cleanly, and by itself opens it nine writes back. */
    @Test
    void fileThatH2ClosedAndThenOpensAtAnOlderWriteIsMended(@TempDir Path data) throws IOException {
        try (var packed = new GZIPInputStream(H2Test.class.getResourceAsStream("/closed-but-behind.mv.db.gz"))) {
            Files.copy(packed, data.resolve("saves.mv.db"));
        }
        Files.writeString(data.resolve("saves.count"), "000000000000003175\n");
        for (int opening = 0; opening < 2; opening++) {
            try (Backend mended = new H2Provider().open(TestContext.in(data))) {
                assertThat(mended.list(new Key("game"))).hasSize(5);
            }
        }
    }
}
