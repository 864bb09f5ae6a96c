package dev.kagari.backends.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
