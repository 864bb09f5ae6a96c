package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.sync.Move;
import dev.kagari.core.builtin.Synced;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.pipeline.Branch;
import dev.kagari.core.pipeline.Gate;
import dev.kagari.core.pipeline.Numbers;
import dev.kagari.core.pipeline.Pipeline;
import dev.kagari.core.pipeline.Stage;
import dev.kagari.core.player.Journal;
import dev.kagari.core.player.ManualSlots;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.player.Mirror;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.ConcurrencyLimit;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.StallDetector;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.sync.Arrivals;
import dev.kagari.core.sync.FirstContact;
import dev.kagari.core.sync.Halves;
import dev.kagari.core.sync.HistorySync;
import dev.kagari.core.sync.LocalHalf;
import dev.kagari.core.sync.MetaSync;
import dev.kagari.core.sync.Section;
import dev.kagari.core.sync.ShelfSync;
import dev.kagari.core.sync.SlotSync;
import dev.kagari.core.sync.Sync;
import dev.kagari.core.tools.doctor.Area;
import dev.kagari.core.tools.doctor.Patient;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one player's stores together as a plan says. */
final class PlayerAssembler {
    /**
     * The way to a backend, which players may share.
     *
     * @param identity equal for two that open the same thing
     */
    record Access(BackendHandle.Opener opener, Object identity, Codecs codecs, ConcurrencyLimit lane) {}

    private final Map<String, Access> accesses;
    private final WiringPlan plan;
    private final ComponentFactory pieces;
    private final PlayerKeys namespace;
    private final TaskRunner crew;
    private final Numbers numbers;
    private final Map<String, BackendHandle> depots = new HashMap<>();
    private final Map<String, LocalHalf> localHalves = new HashMap<>();
    private final SaveEncoder encoder = new SaveEncoder();
    private final List<Branch> branches = new ArrayList<>();
    private final Map<String, List<Branch>> branchesBySite = new LinkedHashMap<>();
    private final IdentityHashMap<WiringPlan.Slots, Integer> shelves = new IdentityHashMap<>();

    PlayerAssembler(
            WiringPlan plan,
            ComponentFactory pieces,
            PlayerKeys namespace,
            TaskRunner crew,
            Clock clock,
            Map<String, Access> accesses) {
        this.accesses = accesses;
        this.plan = plan;
        this.pieces = pieces;
        this.namespace = namespace;
        this.crew = crew;
        numbers = new Numbers(clock);
    }

    Patient patient() {
        SaveStore store = store(move -> {});
        var areas = new ArrayList<List<Area>>();
        areas.add(areas(plan.manual.site(), namespace.manual()));
        branchesBySite.forEach((name, onSite) ->
                onSite.forEach(branch -> areas.add(areas(requireNonNull(plan.sites.get(name)), branch.prefix()))));
        areas.add(areas(plan.meta, namespace.meta()));
        if (plan.persisted != null) {
            areas.add(areas(plan.persisted, namespace.history()));
        }
        return new Patient(store, areas, crew);
    }

    /** Of every backend, whatever its codecs. */
    List<BackendHandle> backends() {
        return plan.sites.values().stream()
                .filter(site -> !site.isSynced())
                .map(this::depot)
                .toList();
    }

    private List<Area> areas(WiringPlan.Site site, Key prefix) {
        return site.isSynced()
                ? site.halves().stream()
                        .map(half -> new Area(untilDismissed(site, half), prefix))
                        .toList()
                : List.of(new Area(depot(site), prefix));
    }

    SaveStore store(Consumer<Move> moves) {
        WiringPlan.Site home = plan.manual.site();
        var meta = new MetaStore(depot(plan.meta), namespace, crew);
        var archive = new WiringPlan.Slots(home, 0);
        assignShelves(Stream.concat(slotsIn(plan.autosave), Stream.of(archive)));
        Stage root = stage(plan.autosave, List.of());
        // What is set aside from a manual slot must be as safe as it was there.
        Branch besideManual = branchesBySite.containsKey(home.name())
                ? branchesBySite.get(home.name()).get(0)
                : branch(archive, List.of());
        var autosaves = new Autosaves(
                new Pipeline(root, crew.scheduler(), meta::writeSoon),
                List.copyOf(branches),
                besideManual,
                numbers,
                crew);
        List<Transform> transforms =
                plan.manualTransforms.stream().map(pieces::transform).toList();
        var manual =
                new ManualSlots(depot(home), namespace, plan.manual.keep(), packer(home, transforms), autosaves, crew);
        Journal journal = plan.persisted == null
                ? null
                : new Journal(
                        depot(plan.persisted),
                        namespace,
                        plan.window,
                        crew,
                        () -> SaveStore.contents(manual, autosaves));
        List<Mirror> mirrors = plan.sites.values().stream()
                .filter(WiringPlan.Site::isSynced)
                .<Mirror>map(site -> sync(site, meta, journal, moves))
                .toList();
        return new SaveStore(manual, autosaves, meta, journal, mirrors);
    }

    private Sync sync(WiringPlan.Site site, MetaStore meta, @Nullable Journal journal, Consumer<Move> moves) {
        TaskRunner strays = crew.unawaited();
        var arrivals = new Arrivals(crew);
        var halves = new Halves(
                untilDismissed(site, site.local()),
                untilDismissed(site, site.remote()),
                arrivals.andThen(moves),
                strays);
        List<Branch> own = branchesBySite.getOrDefault(site.name(), List.of());
        // The shelves go first, so that a save which was set aside is safe before the one that replaced it arrives.
        var sections = new ArrayList<Section>();
        own.forEach(branch -> sections.add(new ShelfSync(halves, branch.prefix(), branch.keep())));
        if (site.equals(plan.manual.site())) {
            sections.add(new SlotSync(halves, namespace.manual(), own.get(0).prefix()));
        }
        if (site.equals(plan.meta)) {
            sections.add(new MetaSync(halves, namespace.meta(), meta));
        }
        if (journal != null && site.equals(plan.persisted)) {
            sections.add(new HistorySync(halves, namespace.history(), journal));
        }
        return new Sync(
                localHalf(site),
                halves,
                new Sync.Scope(
                        namespace.prefix(),
                        own.stream().map(Branch::prefix).toList(),
                        sections,
                        Duration.ofSeconds(site.backend().get(Synced.EVERY)),
                        Duration.ofSeconds(site.backend().get(Synced.WAIT)),
                        site.remote().backend().provider() instanceof AccountProvider),
                new FirstContact(halves.local(), namespace, site.remote().name()),
                arrivals);
    }

    /** A round that outlasts the game must not open a closed backend again. */
    private BackendHandle untilDismissed(WiringPlan.Site synced, WiringPlan.Site half) {
        return depot(half, pieces.codecs(synced), () -> {
            if (crew.isDismissed()) {
                throw new StorageException(StorageException.Kind.UNREACHABLE, "Kagari is closed.");
            }
            return access(half).opener().open();
        });
    }

    private LocalHalf localHalf(WiringPlan.Site synced) {
        return localHalves.computeIfAbsent(
                synced.name(),
                name -> new LocalHalf(depot(
                        synced.local(), pieces.codecs(synced), access(synced).opener())));
    }

    /** Null if no autosave ever goes this way. Its branches can still be read. */
    private @Nullable Stage stage(WiringPlan.Node node, List<Transform> above) {
        if (node instanceof WiringPlan.Timed timed) {
            Timing timing = pieces.timing(timed.timing());
            Stage next = stage(timed.next(), above);
            return next == null || !timing.autosaves() ? null : new Gate(timing, next);
        } else if (node instanceof WiringPlan.Transformed transformed) {
            Transform transform = pieces.transform(transformed.transform());
            return stage(
                    transformed.next(),
                    Stream.concat(above.stream(), Stream.of(transform)).toList());
        } else if (node instanceof WiringPlan.Tee tee) {
            List<Stage> live = tee.branches().stream()
                    .flatMap(next -> Stream.ofNullable(stage(next, above)))
                    .toList();
            return live.isEmpty() ? null : new Stage.Tee(live);
        }
        var slots = (WiringPlan.Slots) node;
        Branch branch = branch(slots, above);
        return slots.keep() == 0 ? null : branch;
    }

    /**
     * Branches on one store need a shelf each. The largest has the first, so that reordering a tee hides nothing, unless one is
     * synced, since other devices look for that one there.
     */
    private void assignShelves(Stream<WiringPlan.Slots> all) {
        var taken = new HashMap<Object, Integer>();
        all.sorted(Comparator.comparing(
                                (WiringPlan.Slots slots) -> !slots.site().isSynced() || slots.keep() == 0)
                        .thenComparingInt(slots -> -slots.keep()))
                .forEachOrdered(slots ->
                        shelves.put(slots, taken.merge(access(slots.site()).identity(), 1, Integer::sum)));
    }

    private static Stream<WiringPlan.Slots> slotsIn(WiringPlan.Node node) {
        if (node instanceof WiringPlan.Tee tee) {
            return tee.branches().stream().flatMap(PlayerAssembler::slotsIn);
        } else if (node instanceof WiringPlan.Slots slots) {
            return Stream.of(slots);
        }
        return slotsIn(node instanceof WiringPlan.Timed timed ? timed.next() : ((WiringPlan.Transformed) node).next());
    }

    private Branch branch(WiringPlan.Slots slots, List<Transform> transforms) {
        WiringPlan.Site site = slots.site();
        List<Branch> onSite = branchesBySite.computeIfAbsent(site.name(), name -> new ArrayList<>());
        var branch = new Branch(
                site.name() + (onSite.isEmpty() ? "" : "#" + (onSite.size() + 1)),
                depot(site),
                namespace.automatic(requireNonNull(shelves.get(slots))),
                slots.keep(),
                packer(site, transforms),
                numbers,
                crew);
        onSite.add(branch);
        branches.add(branch);
        return branch;
    }

    private SaveSerializer packer(WiringPlan.Site site, List<Transform> transforms) {
        return new SaveSerializer(transforms, encoder, depot(site).codecs());
    }

    private BackendHandle depot(WiringPlan.Site site) {
        return depots.computeIfAbsent(site.name(), name -> {
            if (!site.isSynced()) {
                return depot(site, access(site).codecs(), access(site).opener());
            }
            LocalHalf local = localHalf(site);
            return depot(site, pieces.codecs(site), () -> local);
        });
    }

    private BackendHandle depot(WiringPlan.Site site, Codecs codecs, BackendHandle.Opener opener) {
        return new BackendHandle(
                site.name(),
                opener,
                codecs,
                site.backend().secrets(),
                new StallDetector(crew.scheduler()),
                access(site).lane(),
                site.isSynced());
    }

    private Access access(WiringPlan.Site site) {
        return requireNonNull(accesses.get(site.local().name()));
    }
}
