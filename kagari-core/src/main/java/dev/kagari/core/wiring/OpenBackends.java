package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Backend;
import dev.kagari.core.storage.ConcurrencyLimit;
import dev.kagari.core.storage.SharedBackend;
import dev.kagari.core.storage.StorageWork;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.util.Closer;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The backends of a wiring or of one visit. Those that Kagari has opened it closes, in the reverse order. Thread-safe. */
final class OpenBackends implements Closeable {
    private final HostContext host;
    private final Closer opened = new Closer();
    private boolean closed;

    OpenBackends(HostContext host) {
        this.host = host;
    }

    /** A backend that opens when it is first needed, and again each time until that has succeeded. */
    SharedBackend share(StoreNode.Single store) {
        var opener = new StorageWork<Backend>() {
            private volatile @Nullable Backend backend;

            @Override
            public Backend run() throws IOException {
                Backend known = backend;
                return known != null ? known : open();
            }

            private synchronized Backend open() throws IOException {
                if (backend == null) {
                    Backend made = store.backend().open(store.name(), host);
                    backend = store.backend().isOwned() ? adopt(made) : made;
                }
                return requireNonNull(backend);
            }
        };
        return new SharedBackend(opener, store.backend().secrets(), new ConcurrencyLimit());
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        opened.close();
    }

    private synchronized Backend adopt(Backend backend) throws IOException {
        if (closed) {
            backend.close();
            throw TaskRunner.closedError();
        }
        opened.add(backend);
        return backend;
    }
}
