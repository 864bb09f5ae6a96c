package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;

class FilesystemContractTest extends BackendContract {
    @Override
    protected Backend open(Path dataFolder) throws IOException {
        return new FilesystemProvider().open(TestContext.in(dataFolder).with("path", "files"));
    }
}
