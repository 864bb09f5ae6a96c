package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Setting;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.format.Codecs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A wiring with its preset filled in and every provider found and checked. Nothing has been opened. */
final class WiringPlan {
    static final Setting<Integer> KEEP = Setting.integer("keep", "", 1, 1000);
    static final Setting<Integer> SLOTS = Setting.integer("slots", "", 0, Integer.MAX_VALUE);
    static final Setting<Integer> WINDOW = Setting.integer("window", "", 0, Integer.MAX_VALUE);
    private static final int MOST_BRANCHES = 64;

    /**
     * What a builder puts in place of the wiring's own.
     *
     * @param backends the deployer's own, by the names of their stores
     */
    record Overrides(
            @Nullable String game,
            @Nullable String preset,
            @Nullable String backend,
            @Nullable Integer manualSlots,
            @Nullable Integer autoSlots,
            @Nullable HistoryStrategy strategy,
            Map<String, Supplier<Backend>> backends) {}

    /** A {@link Pipe}, checked. */
    sealed interface Node {}

    record Timed(Component<Timing> timing, Node next) implements Node {}

    record Transformed(Component<Transform> transform, Node next) implements Node {}

    record Tee(List<Node> branches) implements Node {}

    record Slots(StoreNode store, int keep) implements Node {}

    final ProviderCatalog catalog;
    final @Nullable String game;
    final StorePlanner stores;
    final Slots manual;
    final List<Component<Transform>> manualTransforms;
    final Node autosave;

    /** The ends of {@link #autosave}, in the order in which they are written. */
    final List<Slots> branches = new ArrayList<>();

    final StoreNode meta;
    final Component<HistoryStrategy> strategy;
    final int window;
    final boolean carries;
    final @Nullable StoreNode persisted;

    private final WiringSource source;
    private final Overrides overrides;
    private final List<Component<?>> timingsAndTransforms = new ArrayList<>();

    WiringPlan(WiringSource source, Overrides overrides, ProviderCatalog catalog) {
        this.source = source;
        this.overrides = overrides;
        this.catalog = catalog;
        game = overrides.game() == null ? source.game() : overrides.game();
        Wiring wiring = source.wiring();
        Presets.Preset preset =
                Presets.named(requireNonNullElse(overrides.preset(), wiring.preset()), SourceLocation.JAVA);
        for (Integer count : Arrays.asList(overrides.manualSlots(), overrides.autoSlots())) {
            if (count != null && count < 0) {
                throw SourceLocation.JAVA.error("a number of slots is " + count + ". Use 0 or more.");
            }
        }
        stores = new StorePlanner(source, catalog, presetsStore(preset), overrides.backends());
        wiring.codecs().forEach(codec -> configure(PartKind.CODEC, codec));
        Wiring.Manual slots = requireNonNullElse(wiring.manual(), preset.manual());
        manual = new Slots(
                stores.use(slots.store()), requireNonNullElse(overrides.manualSlots(), inRange(SLOTS, slots.slots())));
        manualTransforms = slots.transforms().stream()
                .map(part -> configure(PartKind.TRANSFORM, part))
                .collect(toImmutableList());
        timingsAndTransforms.addAll(manualTransforms);
        autosave = check(requireNonNullElse(wiring.autosave(), preset.autosave()));
        meta = wiring.meta() == null ? manual.store() : stores.use(wiring.meta());
        Wiring.Undo undo = requireNonNullElse(wiring.history(), preset.history());
        HistoryStrategy own = overrides.strategy();
        strategy = own == null
                ? configure(PartKind.HISTORY, undo.strategy())
                : configure(PartKind.HISTORY, undo.strategy()).replacedBy(() -> own);
        window = inRange(WINDOW, requireNonNullElse(undo.window(), Integer.MAX_VALUE));
        carries = wiring.carries();
        persisted = undo.persisted() == null ? null : stores.use(undo.persisted());
    }

    boolean isRemote() {
        return stores.backends().stream().anyMatch(StoreNode.Single::isRemote);
    }

    /** Makes each part but the backends, so that a provider that refuses its settings does so before storage opens. */
    void tryOut(HostContext host) {
        timingsAndTransforms.forEach(part -> part.create(host));
        stores.used().forEach(store -> codecsOf(store, host));
        strategy.create(host);
    }

    Codecs codecsOf(StoreNode store, HostContext host) {
        return new Codecs(
                store.codecs().stream()
                        .map(codec -> new Codecs.Named(codec.provider().name(), codec.create(host)))
                        .collect(toImmutableList()),
                name -> {
                    try {
                        return Optional.of(
                                configure(PartKind.CODEC, Part.of(name)).create(host));
                    } catch (WiringException e) {
                        return Optional.empty();
                    }
                });
    }

    private Node check(Pipe pipe) {
        if (pipe instanceof Pipe.Timed timed) {
            Component<Timing> timing = configure(PartKind.TIMING, timed.timing());
            timingsAndTransforms.add(timing);
            return new Timed(timing, check(timed.next()));
        } else if (pipe instanceof Pipe.Transformed transformed) {
            Component<Transform> transform = configure(PartKind.TRANSFORM, transformed.transform());
            timingsAndTransforms.add(transform);
            return new Transformed(transform, check(transformed.next()));
        } else if (pipe instanceof Pipe.Tee tee) {
            if (tee.branches().isEmpty()) {
                throw SourceLocation.JAVA.error("a tee has no branches. Give it some, or use the timing \"manual\".");
            }
            return new Tee(tee.branches().stream().map(this::check).collect(toImmutableList()));
        } else if (branches.size() == MOST_BRANCHES) {
            throw SourceLocation.JAVA.error("the wiring has more than " + MOST_BRANCHES + " branches. Use fewer.");
        }
        var slots = (Pipe.Slots) pipe;
        var branch = new Slots(
                stores.use(slots.store()), requireNonNullElse(overrides.autoSlots(), inRange(KEEP, slots.keep())));
        branches.add(branch);
        return branch;
    }

    private Store presetsStore(Presets.Preset preset) {
        String name = Wiring.DEFAULT_STORE.name();
        String backend = overrides.backend();
        return backend != null
                ? Store.of(name, backend)
                : source.declared().stream()
                        .filter(store ->
                                store.name().equals(name) && source.written().containsKey(store.backend()))
                        .findFirst()
                        .orElse(Store.of(name, preset.backend()));
    }

    private <T> Component<T> configure(PartKind<?, T> kind, Part<T> part) {
        return catalog.configure(kind, part, source.of(part));
    }

    private static int inRange(Setting<Integer> setting, int value) {
        try {
            return setting.parse(Integer.toString(value));
        } catch (IllegalArgumentException e) {
            throw SourceLocation.JAVA.error("in the wiring, " + e.getMessage());
        }
    }
}
