package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.SharedBackend;
import dev.kagari.core.storage.ThreadPools;
import dev.kagari.core.sync.StoreCopy;
import dev.kagari.core.util.Closer;
import java.io.IOException;
import java.net.URI;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens backends outside any game, each with the codecs that the game uses on it. */
record StoreTools(WiringPlan plan, HostContext host, Listeners listeners) {
    CopyReport copy(CopyJob job, @Nullable String player, Consumer<CopyReport> progress) throws IOException {
        StoreNode.Single from = plan.stores.declared(job.from());
        StoreNode.Single to = plan.stores.declared(job.to());
        Key source = PlayerKeys.ofGame(job.fromUnnamed() ? null : plan.game);
        Key target = PlayerKeys.ofGame(plan.game);
        if (source.equals(target) && identity(from).equals(identity(to))) {
            throw new WiringException(
                    String.format("\"%s\" and \"%s\" are the same store. Name two.", from.name(), to.name()));
        }
        Key prefix = player == null
                ? source
                : source.child(PlayerKeys.of(plan.game, player).prefix().name());
        try (var resources = new Closer()) {
            return new StoreCopy(open(from, resources), open(to, resources), target).run(prefix, key -> true, progress);
        }
    }

    /** For the caller to close. */
    Backend open(String store) throws IOException {
        var resources = new Closer();
        return new HandleAsBackend(open(plan.stores.declared(store), resources), resources);
    }

    void signIn(String name, Consumer<URI> browser) throws IOException {
        StoreNode.Single store = plan.stores.declared(name);
        if (!(store.backend().provider() instanceof AccountProvider account)) {
            throw new WiringException(String.format(
                    "The backend \"%s\" is of the type %s, which has no sign-in. Name one that is in a player's account.",
                    store.name(), store.backend().provider().name()));
        }
        store.backend().guarding(() -> {
            account.signIn(store.backend().context(store.name(), host), browser);
            return account;
        });
    }

    private Object identity(StoreNode.Single store) {
        return store.backend().identity(store.name(), host.dataFolder());
    }

    private BackendHandle open(StoreNode.Single store, Closer resources) throws IOException {
        Codecs codecs = plan.codecsOf(plan.stores.ownerOf(store), host);
        var opened = new OpenBackends(host);
        SharedBackend backend = opened.share(store);
        backend.opener().run();
        var threads = new ThreadPools();
        resources.add(opened);
        resources.add(threads);
        return new BackendHandle(store.name(), backend, codecs, threads.newRunner(null, null), listeners);
    }
}
