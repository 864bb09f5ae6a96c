package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.core.doctor.Doctor;
import dev.kagari.core.exchange.OldSaveFile;
import dev.kagari.core.game.DefaultKagari;
import dev.kagari.core.game.GameContext;
import dev.kagari.core.game.ShutdownHook;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.SharedBackend;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.storage.ThreadPools;
import dev.kagari.core.util.Closer;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A wiring at work: the backends and threads that all its players share. */
final class KagariRuntime implements Players {

    private final ComponentFactory components;
    private final WiringPlan plan;
    private final Listeners listeners;
    private final HistoryStrategy strategy;
    private final ThreadPools threads = new ThreadPools();
    private final TaskRunner tasks;
    private final ShutdownHook shutdownHook;
    private final OpenBackends opened;
    private final Map<String, SharedBackend> backends = new HashMap<>();

    // Opening shares it and closing has it alone, so that no player opens on storage that is being released.
    private final ReadWriteLock lifecycle = new ReentrantReadWriteLock();
    private boolean closed;

    KagariRuntime(
            ComponentFactory components,
            Listeners listeners,
            @Nullable Executor executor,
            @Nullable Scheduler scheduler)
            throws IOException {
        this.components = components;
        this.listeners = listeners;
        plan = components.plan();
        plan.tryOut(components.host());
        strategy = plan.strategy.create(components.host());
        tasks = threads.newRunner(executor, scheduler);
        shutdownHook = new ShutdownHook(tasks);
        opened = new OpenBackends(components.host());
        try {
            openBackends(store -> !store.isPerVisit(), opened, backends);
        } catch (IOException | RuntimeException e) {
            release();
            throw e;
        }
        shutdownHook.install();
    }

    @Override
    public Kagari open(Visit visit) throws IOException {
        lifecycle.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("Kagari is closed.");
            }
            return open(visit, new Closer());
        } finally {
            lifecycle.readLock().unlock();
        }
    }

    /** Brings the saves along if the wiring has changed. If that fails, all is released. */
    KagariRuntime withSavesFollowed() throws IOException {
        try {
            new WiringChange(components, backends, tasks, listeners).follow();
            return this;
        } catch (IOException | RuntimeException e) {
            release();
            throw e;
        }
    }

    /** Opens the only player, whose closing releases all. */
    Kagari openAlone(@Nullable String player, List<OldSaveFile> oldSaves) throws IOException {
        var resources = new Closer();
        resources.add(this::release);
        DefaultKagari kagari = open(Visit.of(player), resources);
        try {
            kagari.takeOver(oldSaves);
            return kagari;
        } catch (RuntimeException e) {
            kagari.close();
            throw e;
        }
    }

    /** For one player, or with null for all. */
    Doctor doctor(@Nullable String player) {
        for (StoreNode.Single store : plan.stores.backends()) {
            if (store.isPerVisit()) {
                throw new WiringException(String.format(
                        "The saves of \"%s\" are with each player, out of the doctor's reach. Use a wiring without it.",
                        store.name()));
            }
        }
        PlayerKeys own = PlayerKeys.of(plan.game, player);
        var any = new PlayerAssembler(components, own, tasks, listeners, backends);
        return new Doctor(
                plan.stores.backends().stream()
                        .map(store -> any.handle(store.name(), store, store, tasks))
                        .collect(toImmutableList()),
                PlayerKeys.ofGame(plan.game),
                player == null ? null : own,
                keys -> new PlayerAssembler(components, keys, tasks.forPlayer(), listeners, backends).check());
    }

    @Override
    public void close() throws IOException {
        lifecycle.writeLock().lock();
        try {
            closed = true;
        } finally {
            lifecycle.writeLock().unlock();
        }
        // One player's failure must not keep the others from being flushed.
        try (var players = new Closer()) {
            shutdownHook.watched().forEach(players::add);
        }
        release();
    }

    private DefaultKagari open(Visit visit, Closer resources) throws IOException {
        TaskRunner own = tasks.forPlayer();
        var ownListeners = new Listeners(
                requireNonNullElse(visit.warnings(), listeners.warnings()), listeners.writes(), listeners.moves());
        var ownBackends = new OpenBackends(components.host().with(visit.provided()));
        resources.add(ownBackends);
        try {
            var all = new HashMap<>(backends);
            openBackends(StoreNode.Single::isPerVisit, ownBackends, all);
            SaveStore store = new PlayerAssembler(
                            components, PlayerKeys.of(plan.game, visit.player()), own, ownListeners, all)
                    .store();
            return DefaultKagari.open(
                    plan.catalog.storyEngines(),
                    new GameContext(
                            store,
                            components.clock(),
                            own,
                            ownListeners,
                            strategy,
                            plan.window,
                            plan.carries,
                            plan.game),
                    new CatalogFormats(plan.catalog, components.host()),
                    shutdownHook,
                    resources);
        } catch (IOException | RuntimeException e) {
            own.stop();
            resources.close();
            throw e;
        }
    }

    /** A mistake in the wiring stops start-up. Storage that is unreachable does so only if the manual slots are there. */
    private void openBackends(Predicate<StoreNode.Single> which, OpenBackends owner, Map<String, SharedBackend> into)
            throws IOException {
        for (StoreNode.Single store :
                plan.stores.backends().stream().filter(which).collect(toImmutableList())) {
            SharedBackend backend = owner.share(store);
            into.put(store.name(), backend);
            if (store.name().equals(plan.manual.store().local().name())) {
                backend.opener().run();
            } else if (plan.stores.used().stream()
                    .anyMatch(used -> used.local().name().equals(store.name()))) {
                // Not the remote of a synced store, which may be slow to open, and which nothing must wait for.
                Log.bestEffort("A backend did not open, which its first use will report", backend.opener()::run);
            }
        }
    }

    private void release() throws IOException {
        shutdownHook.remove();
        threads.close();
        opened.close();
    }
}
