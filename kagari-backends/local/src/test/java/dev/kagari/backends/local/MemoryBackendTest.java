package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.nio.file.Path;

class MemoryBackendTest extends BackendContract {
    @Override
    protected Backend open(Path dataFolder) {
        return new MemoryProvider().open(TestContext.in(dataFolder));
    }
}
