package dev.kagari.core.wiring;

import com.google.common.io.Closer;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.core.game.DefaultKagari;
import dev.kagari.core.game.GameContext;
import dev.kagari.core.game.ShutdownHook;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.replay.StoryEngines;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.ConcurrencyLimit;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.tools.doctor.Rounds;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/** A wiring at work: the backends and threads that all its players share. */
final class KagariRuntime implements Players {
    /** What the application has bound. */
    record Bound(
            ComponentFactory pieces,
            TaskRunner crew,
            Clock clock,
            HistoryStrategy strategy,
            Resources resources,
            Function<String, BackendHandle.Opener> backends) {}

    private final Choices choices;
    private final WiringPlan plan;
    private final Bound bound;
    private final StoryEngines engines;
    private final Map<String, PlayerAssembler.Access> shared = new HashMap<>();
    private final ShutdownHook exit = new ShutdownHook();
    // Opening shares it and closing has it alone, so that no player opens on storage that is being released.
    private final ReadWriteLock door = new ReentrantReadWriteLock();
    private boolean closed;

    KagariRuntime(Choices choices, Bound bound) throws IOException {
        this.choices = choices;
        this.bound = bound;
        plan = choices.plan();
        engines = new StoryEngines(plan.catalog.engines().all());
        try {
            bound.pieces().tryOut(plan);
            for (WiringPlan.Site site : plan.sites.values()) {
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
        for (WiringPlan.Site site : plan.sites.values()) {
            if (isPerVisit(site)) {
                throw new WiringException(
                        "The saves of \"%s\" lie with each player, out of the doctor's reach. Use a wiring without it."
                                .formatted(site.name()));
            }
        }
        PlayerKeys own = PlayerKeys.of(plan.game, choices.player());
        return new Rounds(
                assembly(own, bound.crew(), shared).backends(),
                PlayerKeys.ofGame(plan.game),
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
        TaskRunner crew = bound.crew().forVisit(visit.warnings());
        var own = new OpenBackends();
        Closeable leave = () -> {
            crew.dismiss();
            own.close();
        };
        try {
            var surroundings = bound.pieces().surroundings().with(visit.provided());
            var accesses = new HashMap<>(shared);
            for (WiringPlan.Site site : plan.sites.values()) {
                if (isPerVisit(site)) {
                    accesses.put(site.name(), access(site, own.once(() -> site.open(surroundings))));
                }
            }
            SaveStore store = assembly(PlayerKeys.of(plan.game, visit.player()), crew, accesses)
                    .store(choices.moves());
            var services = new GameContext(store, bound.clock(), crew, bound.strategy(), plan.window, plan.carries);
            return DefaultKagari.open(engines, services, bound.pieces(), exit, () -> {
                try (last) {
                    leave.close();
                }
            });
        } catch (IOException | RuntimeException e) {
            leave.close();
            throw e;
        }
    }

    private PlayerAssembler assembly(PlayerKeys player, TaskRunner crew, Map<String, PlayerAssembler.Access> accesses) {
        return new PlayerAssembler(plan, bound.pieces(), player, crew, bound.clock(), accesses);
    }

    private boolean isPerVisit(WiringPlan.Site site) {
        return site.backend().provider().livesForOneVisit()
                && !choices.backends().containsKey(site.name());
    }

    /** A mistake in the wiring stops start-up. Storage that is away does so only if the manual slots lie there. */
    private PlayerAssembler.Access access(WiringPlan.Site site, BackendHandle.Opener opener) throws IOException {
        try {
            // The remote half of a synced store may be slow to open, and nothing must wait for it.
            if (!plan.isRemoteHalf(site)) {
                opener.open();
            }
        } catch (IOException e) {
            if (site.name().equals(plan.manual.site().local().name())) {
                throw e;
            }
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "A backend did not open, which its first use will report", e);
        }
        Object identity = site.backend()
                .identity(site.name(), bound.pieces().surroundings().dataFolder());
        return new PlayerAssembler.Access(opener, identity, bound.pieces().codecs(site), new ConcurrencyLimit());
    }

    private void release() throws IOException {
        exit.remove();
        bound.resources().close();
    }
}
