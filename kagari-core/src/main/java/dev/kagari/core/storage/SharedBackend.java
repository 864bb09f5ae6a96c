package dev.kagari.core.storage;

import dev.kagari.api.storage.Backend;

/**
 * What all who use one backend share.
 *
 * @param opener gives the open backend, and is asked at each call so that one which failed to open is tried again
 */
public record SharedBackend(StorageWork<Backend> opener, Secrets secrets, ConcurrencyLimit limit) {}
