package dev.kagari.backends.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesystemContractTest extends BackendContract {
    @Override
    protected Backend open(Path dataFolder) throws IOException {
        return new FilesystemProvider().open(TestContext.in(dataFolder).with("path", "files"));
    }

    @Test
    void folderOnADriveThatIsUnpluggedIsNotAnEmptyOne(@TempDir Path folder) throws IOException {
        TestContext context = TestContext.in(folder.resolve("data")).with("path", folder.resolve("stick/game/saves"));
        new FilesystemProvider().open(context).close();
        Files.move(folder.resolve("stick"), folder.resolve("pocket"));
        assertThatThrownBy(() -> new FilesystemProvider().open(context)).hasMessageContaining("Connect its drive");
        assertThat(folder.resolve("stick")).doesNotExist();
    }
}
