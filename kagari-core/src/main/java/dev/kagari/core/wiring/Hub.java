package dev.kagari.core.wiring;

import com.google.common.io.Closer;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.core.doctor.Rounds;
import dev.kagari.core.game.ExitHook;
import dev.kagari.core.game.OpenKagari;
import dev.kagari.core.game.Services;
import dev.kagari.core.io.Crew;
import dev.kagari.core.io.Depot;
import dev.kagari.core.io.Lane;
import dev.kagari.core.replay.Engines;
import dev.kagari.core.store.Namespace;
import dev.kagari.core.store.SaveStore;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/** A wiring at work: the backends and threads that all its players share. */
final class Hub implements Players {
    /** What the application has bound. */
    record Bound(
            Pieces pieces,
            Crew crew,
            Clock clock,
            HistoryStrategy strategy,
            Resources resources,
            Function<String, Depot.Opener> backends) {}

    private final Choices choices;
    private final Plan plan;
    private final Bound bound;
    private final Engines engines;
    private final Map<String, Assembly.Access> shared = new HashMap<>();
    private final ExitHook exit = new ExitHook();
    // Opening shares it and closing has it alone, so that no player opens on storage that is being released.
    private final ReadWriteLock door = new ReentrantReadWriteLock();
    private boolean closed;

    Hub(Choices choices, Bound bound) throws IOException {
        this.choices = choices;
        this.bound = bound;
        plan = choices.plan();
        engines = new Engines(plan.catalog.engines().all());
        try {
            bound.pieces().tryOut(plan);
            for (Plan.Site site : plan.sites.values()) {
                if (!site.isSynced() && !isPerVisit(site)) {
                    shared.put(site.name(), access(site, bound.backends().apply(site.name())));
                }
            }
        } catch (IOException | RuntimeException e) {
            bound.resources().close();
            throw e;
        }
        exit.install();
    }

    @Override
    public Kagari open(Visit visit) throws IOException {
        door.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("Kagari is closed.");
            }
            return open(visit, () -> {});
        } finally {
            door.readLock().unlock();
        }
    }

    /** Opens the builder's own player, whose closing releases all. */
    Kagari openAlone() throws IOException {
        try {
            return open(Visit.of(choices.player()), this::release);
        } catch (IOException | RuntimeException e) {
            release();
            throw e;
        }
    }

    Rounds rounds() {
        for (Plan.Site site : plan.sites.values()) {
            if (isPerVisit(site)) {
                throw new WiringException(
                        "The saves of \"%s\" lie with each player, out of the doctor's reach. Use a wiring without it."
                                .formatted(site.name()));
            }
        }
        Namespace own = Namespace.of(plan.game, choices.player());
        return new Rounds(
                assembly(own, bound.crew(), shared).backends(),
                Namespace.ofGame(plan.game),
                choices.player() == null ? null : own,
                player -> assembly(player, bound.crew().forVisit(null), shared).patient());
    }

    @Override
    public void close() throws IOException {
        door.writeLock().lock();
        try {
            closed = true;
        } finally {
            door.writeLock().unlock();
        }
        // One player's failure must not keep the others from being flushed.
        try (Closer players = Closer.create()) {
            exit.watched().forEach(players::register);
        }
        release();
    }

    private Kagari open(Visit visit, Closeable last) throws IOException {
        Crew crew = bound.crew().forVisit(visit.warnings());
        var own = new OpenBackends();
        Closeable leave = () -> {
            crew.dismiss();
            own.close();
        };
        try {
            var surroundings = bound.pieces().surroundings().with(visit.provided());
            var accesses = new HashMap<>(shared);
            for (Plan.Site site : plan.sites.values()) {
                if (isPerVisit(site)) {
                    accesses.put(site.name(), access(site, own.once(() -> site.open(surroundings))));
                }
            }
            SaveStore store = assembly(Namespace.of(plan.game, visit.player()), crew, accesses)
                    .store(choices.moves());
            var services = new Services(store, bound.clock(), crew, bound.strategy(), plan.window, plan.carries);
            return OpenKagari.open(engines, services, bound.pieces(), exit, () -> {
                try (last) {
                    leave.close();
                }
            });
        } catch (IOException | RuntimeException e) {
            leave.close();
            throw e;
        }
    }

    private Assembly assembly(Namespace player, Crew crew, Map<String, Assembly.Access> accesses) {
        return new Assembly(plan, bound.pieces(), player, crew, bound.clock(), accesses);
    }

    private boolean isPerVisit(Plan.Site site) {
        return site.backend().provider().livesForOneVisit()
                && !choices.backends().containsKey(site.name());
    }

    /** A mistake in the wiring stops start-up. Storage that is away does so only if the manual slots lie there. */
    private Assembly.Access access(Plan.Site site, Depot.Opener opener) throws IOException {
        try {
            // The remote half of a synced store may be slow to open, and nothing must wait for it.
            if (!plan.isRemoteHalf(site)) {
                opener.open();
            }
        } catch (IOException e) {
            if (site.name().equals(plan.manual.site().local().name())) {
                throw e;
            }
            Crew.LOG.log(System.Logger.Level.DEBUG, "A backend did not open, which its first use will report", e);
        }
        Object identity = site.backend()
                .identity(site.name(), bound.pieces().surroundings().dataFolder());
        return new Assembly.Access(opener, identity, bound.pieces().codecs(site), new Lane());
    }

    private void release() throws IOException {
        exit.remove();
        bound.resources().close();
    }
}
