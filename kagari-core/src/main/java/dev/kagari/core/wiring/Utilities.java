package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.io.Depot;
import dev.kagari.core.io.Guarded;
import dev.kagari.core.io.Lane;
import dev.kagari.core.io.Watch;
import dev.kagari.core.store.Namespace;
import dev.kagari.core.sync.CopyRun;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens backends outside any game, each with the codecs that the game uses on it. */
record Utilities(Plan plan, Pieces pieces, Map<String, Backend> given) {
    CopyReport copy(CopyJob job, @Nullable String player, Consumer<CopyReport> progress) throws IOException {
        Plan.Site from = plan.declared(job.from());
        Plan.Site to = plan.declared(job.to());
        Key source = Namespace.ofGame(job.fromUnnamed() ? null : plan.game);
        Key target = Namespace.ofGame(plan.game);
        if (source.equals(target) && identity(from).equals(identity(to))) {
            throw new WiringException(
                    "\"%s\" and \"%s\" are the same store. Name two.".formatted(from.name(), to.name()));
        }
        Key prefix = player == null
                ? source
                : source.child(Namespace.of(plan.game, player).prefix().name());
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
        Plan.Site site = plan.declared(store);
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

    private Object identity(Plan.Site site) {
        return site.backend().identity(site.name(), pieces.surroundings().dataFolder());
    }

    private Depot depot(Plan.Site site, Resources resources) throws IOException {
        Backend backend = given.containsKey(site.name())
                ? given.get(site.name())
                : resources
                        .backends()
                        .once(() -> site.open(pieces.surroundings()))
                        .open();
        return new Depot(
                site.name(),
                () -> backend,
                pieces.codecs(plan.wholeOf(site).orElse(site)),
                site.backend().secrets(),
                new Watch(resources.scheduler()),
                new Lane(),
                false);
    }
}
