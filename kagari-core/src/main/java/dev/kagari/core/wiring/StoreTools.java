package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.ConcurrencyLimit;
import dev.kagari.core.storage.Guarded;
import dev.kagari.core.storage.StallDetector;
import dev.kagari.core.sync.CopyRun;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens backends outside any game, each with the codecs that the game uses on it. */
record StoreTools(WiringPlan plan, ComponentFactory pieces, Map<String, Backend> given) {
    CopyReport copy(CopyJob job, @Nullable String player, Consumer<CopyReport> progress) throws IOException {
        WiringPlan.Site from = plan.declared(job.from());
        WiringPlan.Site to = plan.declared(job.to());
        Key source = PlayerKeys.ofGame(job.fromUnnamed() ? null : plan.game);
        Key target = PlayerKeys.ofGame(plan.game);
        if (source.equals(target) && identity(from).equals(identity(to))) {
            throw new WiringException(
                    "\"%s\" and \"%s\" are the same store. Name two.".formatted(from.name(), to.name()));
        }
        Key prefix = player == null
                ? source
                : source.child(PlayerKeys.of(plan.game, player).prefix().name());
        try (var resources = new Resources()) {
            return new CopyRun(depot(from, resources), depot(to, resources), target).run(prefix, progress);
        }
    }

    /** For the caller to close. */
    Backend open(String store) throws IOException {
        var resources = new Resources();
        return new Guarded(depot(plan.declared(store), resources)) {
            @Override
            public void close() throws IOException {
                resources.close();
            }
        };
    }

    void signIn(String store, Consumer<URI> browser) throws IOException {
        WiringPlan.Site site = plan.declared(store);
        if (!(site.backend().provider() instanceof AccountProvider account)) {
            throw new WiringException(
                    "The backend \"%s\" is of the type %s, which has no sign-in. Name one that lies in a player's account."
                            .formatted(site.name(), site.backend().provider().name()));
        }
        site.backend().guarding(() -> {
            account.signIn(site.backend().context(site.name(), pieces.surroundings()), browser);
            return account;
        });
    }

    private Object identity(WiringPlan.Site site) {
        return site.backend().identity(site.name(), pieces.surroundings().dataFolder());
    }

    private BackendHandle depot(WiringPlan.Site site, Resources resources) throws IOException {
        Backend backend = given.containsKey(site.name())
                ? given.get(site.name())
                : resources
                        .backends()
                        .once(() -> site.open(pieces.surroundings()))
                        .open();
        return new BackendHandle(
                site.name(),
                () -> backend,
                pieces.codecs(plan.wholeOf(site).orElse(site)),
                site.backend().secrets(),
                new StallDetector(resources.scheduler()),
                new ConcurrencyLimit(),
                false);
    }
}
