package dev.kagari.core.wiring;

import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Codec;
import dev.kagari.core.sync.SyncRounds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A store of a wiring, checked. */
sealed interface StoreNode {
    String name();

    List<Component<Codec>> codecs();

    /** Where the game's reads and writes go. */
    Single local();

    /** All that hold its saves. */
    List<Single> backends();

    /** A store on one backend. */
    record Single(String name, Component<Backend> backend, List<Component<Codec>> codecs) implements StoreNode {
        @Override
        public Single local() {
            return this;
        }

        @Override
        public List<Single> backends() {
            return List.of(this);
        }

        boolean isRemote() {
            return backend.provider() instanceof BackendProvider provider && provider.isRemote();
        }

        boolean isPerVisit() {
            return backend.isOwned()
                    && backend.provider() instanceof BackendProvider provider
                    && provider.livesForOneVisit();
        }
    }

    /** A store that works on one backend, and keeps another in step. Its codecs hold for both. */
    record Synced(String name, Component<?> settings, List<Component<Codec>> codecs, Single local, Single remote)
            implements StoreNode {
        @Override
        public List<Single> backends() {
            return List.of(local, remote);
        }

        SyncRounds.Settings roundSettings(Path dataFolder) {
            return new SyncRounds.Settings(
                    Duration.ofSeconds(settings.get(SyncedSettings.EVERY)),
                    Duration.ofSeconds(settings.get(SyncedSettings.WAIT)),
                    remote.backend.provider() instanceof AccountProvider,
                    dataFolder.toAbsolutePath().normalize() + " " + local.backend);
        }
    }
}
