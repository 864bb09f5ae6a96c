package dev.kagari.backends.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionBackendTest extends BackendContract {
    @Override
    protected Backend open(Path dataFolder) {
        return new SessionProvider().open(TestContext.in(dataFolder));
    }

    @Test
    void outlivesItsClosingAndIsApartFromOtherNamesAndFolders(@TempDir Path folder) throws IOException {
        var key = new Key("game/0");
        try (Backend first = open(folder)) {
            first.write(key, new byte[] {1});
        }
        assertThat(open(folder).read(key)).isPresent();
        assertThat(open(folder.resolve("other")).read(key)).isEmpty();
        assertThat(new SessionProvider()
                        .open(new TestContext("other", folder, Map.of(), List.of()))
                        .read(key))
                .isEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}
