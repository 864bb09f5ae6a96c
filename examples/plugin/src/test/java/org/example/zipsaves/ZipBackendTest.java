package org.example.zipsaves;

import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;

class ZipBackendTest extends BackendContract {
    @Override
    protected Backend open(Path dataFolder) throws IOException {
        return new ZipProvider().open(TestContext.in(dataFolder));
    }
}
