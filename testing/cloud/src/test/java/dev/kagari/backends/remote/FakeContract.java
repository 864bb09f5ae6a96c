package dev.kagari.backends.remote;

import dev.kagari.api.storage.Backend;
import dev.kagari.cloud.servers.FakeServer;
import dev.kagari.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** The testkit's contract, on a fake server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
public abstract class FakeContract extends BackendContract {
    private final FakeServer server;

    public FakeContract(FakeServer server) {
        this.server = server;
    }

    @Override
    protected final Backend open(Path dataFolder) throws IOException {
        return server.open(dataFolder);
    }

    @AfterAll
    public final void stopServer() {
        server.close();
    }
}
