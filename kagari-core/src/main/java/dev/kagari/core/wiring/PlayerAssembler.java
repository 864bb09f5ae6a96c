package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.core.doctor.PlayerCheck;
import dev.kagari.core.doctor.StoreArea;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.pipeline.AutosaveNumbers;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.pipeline.Branch;
import dev.kagari.core.pipeline.Gate;
import dev.kagari.core.pipeline.Pipeline;
import dev.kagari.core.pipeline.Stage;
import dev.kagari.core.player.Journal;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.ConflictedCopies;
import dev.kagari.core.slots.ManualSlots;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.SharedBackend;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.sync.AutosaveSync;
import dev.kagari.core.sync.HistorySync;
import dev.kagari.core.sync.ManualSlotSync;
import dev.kagari.core.sync.MetaSync;
import dev.kagari.core.sync.ReplicaPair;
import dev.kagari.core.sync.RestoredBackups;
import dev.kagari.core.sync.SyncRounds;
import dev.kagari.core.sync.SyncStep;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one player's stores together as a plan says. */
final class PlayerAssembler {
    private final ComponentFactory components;
    private final WiringPlan plan;
    private final PlayerKeys keys;
    private final TaskRunner tasks;
    private final Listeners listeners;
    private final Map<String, SharedBackend> backends;
    private final AutosaveNumbers numbers;
    private final SaveEncoder encoder = new SaveEncoder();
    private final Map<String, BackendHandle> handles = new HashMap<>();
    private final Map<String, SyncRounds> syncs = new LinkedHashMap<>();
    private final IdentityHashMap<WiringPlan.Slots, Integer> folderNumbers = new IdentityHashMap<>();
    private final Map<Branch, StoreNode> branches = new LinkedHashMap<>();

    /** {@code backends} has each of the plan's, by name. */
    PlayerAssembler(
            ComponentFactory components,
            PlayerKeys keys,
            TaskRunner tasks,
            Listeners listeners,
            Map<String, SharedBackend> backends) {
        this.components = components;
        this.keys = keys;
        this.tasks = tasks;
        this.listeners = listeners;
        this.backends = backends;
        plan = components.plan();
        numbers = new AutosaveNumbers(components.clock());
    }

    SaveStore store() {
        plan.stores.used().forEach(store -> handles.put(store.name(), connect(store)));
        StoreNode home = plan.manual.store();
        var own = new MetaStore(handle(plan.meta), keys.device(), null);
        var meta = new MetaStore(handle(plan.meta), keys.meta(), own);
        var archive = new WiringPlan.Slots(home, 0);
        numberFolders(Lists.concat(plan.branches, List.of(archive)));
        Stage root = stage(plan.autosave, List.of());
        // What is set aside from a manual slot must be as safe as it was there.
        Branch keeper = branchesOn(home).findFirst().orElseGet(() -> branch(archive, List.of()));
        Key earlier = keeper.folder().prefix();
        var earlierSaves = new AutosaveFolder(handle(home), earlier);
        var autosaves =
                new Autosaves(new Pipeline(root, tasks.scheduler(), meta::writeSoon), List.copyOf(branches.keySet()));
        List<Transform> transforms = plan.manualTransforms.stream()
                .map(transform -> transform.create(components.host()))
                .collect(toImmutableList());
        var manual = new ManualSlots(
                earlierSaves,
                keeper.rule(),
                keys.manual(),
                plan.manual.keep(),
                isSynced(home),
                serializer(home, transforms));
        StoreNode persisted = plan.persisted;
        Journal journal = persisted == null
                ? null
                : new Journal(
                        handle(persisted),
                        keys,
                        plan.window,
                        () -> Lists.concat(manual.contents(), autosaves.contents()));

        watch(home, new RestoredBackups.Folders(earlier, keys.manual()));
        branches.forEach((branch, store) ->
                watch(store, new RestoredBackups.Folders(branch.folder().prefix(), null)));
        // The autosaves go first, so that a save which was set aside is safe before the one that replaced it arrives.
        branches.forEach((branch, store) ->
                sync(store, pair -> new AutosaveSync(pair, branch.folder().prefix(), branch.rule())));
        sync(home, pair -> new ManualSlotSync(pair, keys.manual(), earlier));
        sync(plan.meta, pair -> new MetaSync(pair, keys.meta(), meta));
        if (journal != null && persisted != null) {
            sync(persisted, pair -> new HistorySync(pair, keys.history(), journal));
        }
        // Only beside the manual slots, since reading waits for this, and must not wait for a branch that has stalled.
        var copies = new ConflictedCopies(
                manual,
                earlierSaves,
                keys.manual(),
                branchesOn(home).map(Branch::folder).collect(toImmutableList()));
        return new SaveStore(manual, autosaves, meta, own, copies, journal, List.copyOf(syncs.values()));
    }

    PlayerCheck check() {
        SaveStore store = store();
        var areas = new ArrayList<List<StoreArea>>();
        areas.add(areas(plan.manual.store(), keys.manual()));
        branches.forEach((branch, node) -> areas.add(areas(node, branch.folder().prefix())));
        areas.add(areas(plan.meta, keys.meta()));
        if (plan.persisted != null) {
            areas.add(areas(plan.persisted, keys.history()));
        }
        return new PlayerCheck(store, areas, tasks);
    }

    /** A store's backend, under the given name and with the store's codecs. */
    BackendHandle handle(String name, StoreNode.Single backend, StoreNode store, TaskRunner runner) {
        return new BackendHandle(
                name, requireNonNull(backends.get(backend.name())), components.codecsOf(store), runner, listeners);
    }

    private List<StoreArea> areas(StoreNode store, Key prefix) {
        return store.backends().stream()
                .map(backend -> new StoreArea(handle(backend.name(), backend, store, tasks), prefix))
                .collect(toImmutableList());
    }

    /** The game's way to a store. Its writes to a synced one start a round. */
    private BackendHandle connect(StoreNode store) {
        BackendHandle handle = handle(store.name(), store.local(), store, tasks);
        if (!(store instanceof StoreNode.Synced synced)) {
            return handle;
        }
        var pair = new ReplicaPair(
                handle(synced.local().name(), synced.local(), store, tasks.detached()),
                handle(synced.remote().name(), synced.remote(), store, tasks.detached()));
        var rounds = new SyncRounds(
                pair, keys, synced.roundSettings(components.host().dataFolder()));
        syncs.put(store.name(), rounds);
        return handle.observedBy(rounds);
    }

    private void watch(StoreNode store, RestoredBackups.Folders folders) {
        Optional.ofNullable(syncs.get(store.name())).ifPresent(rounds -> rounds.watch(folders));
    }

    private void sync(StoreNode store, Function<ReplicaPair, SyncStep> step) {
        Optional.ofNullable(syncs.get(store.name())).ifPresent(rounds -> rounds.add(step));
    }

    /** Null if no autosave ever goes this way. Its branches can still be read. */
    private @Nullable Stage stage(WiringPlan.Node node, List<Transform> above) {
        if (node instanceof WiringPlan.Timed timed) {
            Timing timing = timed.timing().create(components.host());
            Stage next = stage(timed.next(), above);
            return next == null || !timing.autosaves() ? null : new Gate(timing, next);
        } else if (node instanceof WiringPlan.Transformed transformed) {
            return stage(
                    transformed.next(),
                    Lists.concat(above, List.of(transformed.transform().create(components.host()))));
        } else if (node instanceof WiringPlan.Tee tee) {
            List<Stage> live = tee.branches().stream()
                    .flatMap(next -> Stream.ofNullable(stage(next, above)))
                    .collect(toImmutableList());
            return live.isEmpty() ? null : new Stage.Tee(live);
        }
        var slots = (WiringPlan.Slots) node;
        Branch branch = branch(slots, above);
        return slots.keep() == 0 ? null : branch;
    }

    /**
     * Branches on one backend need a folder each. The largest has the first, so that reordering a tee hides nothing,
     * unless one is synced, since other devices look for that one there.
     */
    private void numberFolders(List<WiringPlan.Slots> all) {
        var taken = new HashMap<Object, Integer>();
        all.stream()
                .sorted(Comparator.comparing((WiringPlan.Slots slots) -> !isSynced(slots.store()) || slots.keep() == 0)
                        .thenComparingInt(slots -> -slots.keep()))
                .forEachOrdered(slots -> folderNumbers.put(
                        slots, taken.merge(components.identityOf(slots.store().local()), 1, Integer::sum)));
    }

    private Branch branch(WiringPlan.Slots slots, List<Transform> transforms) {
        StoreNode store = slots.store();
        long before = branchesOn(store).count();
        var branch = new Branch(
                store.name() + (before == 0 ? "" : "#" + (before + 1)),
                new AutosaveFolder(handle(store), keys.automatic(requireNonNull(folderNumbers.get(slots)))),
                slots.keep(),
                isSynced(store),
                serializer(store, transforms),
                numbers);
        branches.put(branch, store);
        return branch;
    }

    private Stream<Branch> branchesOn(StoreNode store) {
        return branches.keySet().stream().filter(branch -> store.equals(branches.get(branch)));
    }

    private SaveSerializer serializer(StoreNode store, List<Transform> transforms) {
        return new SaveSerializer(transforms, encoder, handle(store).codecs());
    }

    private BackendHandle handle(StoreNode store) {
        return requireNonNull(handles.get(store.name()));
    }

    private boolean isSynced(StoreNode store) {
        return syncs.containsKey(store.name());
    }
}
