package dev.kagari.core.wiring;

import com.google.common.io.Closer;
import dev.kagari.api.storage.Backend;
import dev.kagari.core.storage.BackendHandle;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Backends that Kagari has opened, and closes in the reverse order. */
final class OpenBackends implements Closeable {
    private final Closer backends = Closer.create();
    private boolean closed;

    /** Opens a backend when it is first needed, and again each time until that has succeeded. */
    BackendHandle.Opener once(BackendHandle.Opener opener) {
        return new BackendHandle.Opener() {
            private @Nullable Backend backend;

            @Override
            public synchronized Backend open() throws IOException {
                if (backend == null) {
                    backend = adopt(opener.open());
                }
                return backend;
            }
        };
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        backends.close();
    }

    private synchronized Backend adopt(Backend backend) throws IOException {
        if (closed) {
            backend.close();
            throw new IOException("Kagari is closed.");
        }
        return backends.register(backend);
    }
}
