package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;

class MemoryBackendTest extends BackendContract {
    @Override
    Backend emptyBackend() {
        return new MemoryBackend();
    }
}
