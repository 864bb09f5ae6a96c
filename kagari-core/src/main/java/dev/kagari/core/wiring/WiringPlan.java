package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.storage.TransformProvider;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.builtin.Synced;
import dev.kagari.core.format.Codecs;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A wiring with its preset filled in and every provider found and checked. Nothing has been opened. */
final class WiringPlan {
    static final Setting<Integer> KEEP = Setting.integer("keep", "", 1, 1000);
    static final Setting<Integer> SLOTS = Setting.integer("slots", "", 0, Integer.MAX_VALUE);
    static final Setting<Integer> WINDOW = Setting.integer("window", "", 0, Integer.MAX_VALUE);
    private static final int MOST_BRANCHES = 64;

    /** What a builder puts in place of the wiring's own. */
    record Overrides(
            @Nullable String game,
            @Nullable String preset,
            @Nullable String backend,
            @Nullable Integer manualSlots,
            @Nullable Integer autoSlots) {}

    /**
     * A store, checked.
     *
     * @param halves for a synced one, the local and the remote
     */
    record Site(
            String name,
            ConfiguredProvider<BackendProvider> backend,
            List<ConfiguredProvider<CodecProvider>> codecs,
            List<Site> halves) {
        boolean isSynced() {
            return !halves.isEmpty();
        }

        boolean isRemote() {
            return backend.provider().isRemote();
        }

        /** Where its reads and writes go. */
        Site local() {
            return isSynced() ? halves.get(0) : this;
        }

        Site remote() {
            return halves.get(1);
        }

        Backend open(HostContext surroundings) throws IOException {
            return backend.guarding(() -> backend.provider().open(backend.context(name, surroundings)));
        }
    }

    /** A {@link Pipe}, checked. */
    sealed interface Node {}

    record Timed(ConfiguredProvider<TimingProvider> timing, Node next) implements Node {}

    record Transformed(ConfiguredProvider<TransformProvider> transform, Node next) implements Node {}

    record Tee(List<Node> branches) implements Node {}

    record Slots(Site site, int keep) implements Node {}

    final ProviderCatalog catalog;
    final @Nullable String game;
    private final String preset;
    /** Those in use, in the order of opening. */
    final Map<String, Site> sites = new LinkedHashMap<>();

    final Slots manual;
    final List<ConfiguredProvider<TransformProvider>> manualTransforms;
    final Node autosave;
    final Site meta;
    final ConfiguredProvider<HistoryProvider> strategy;
    final int window;
    final boolean carries;
    final @Nullable Site persisted;

    private final WiringSource source;
    private final Overrides overrides;
    private final Map<String, Store> stores = new HashMap<>();
    private final Map<String, Store> remoteHalves = new HashMap<>();
    private final Set<String> usedByName = new HashSet<>();
    private final Set<String> writtenByGame = new HashSet<>();
    private int branches;

    WiringPlan(WiringSource source, Overrides overrides, ProviderCatalog catalog) {
        this.source = source;
        this.overrides = overrides;
        this.catalog = catalog;
        game = overrides.game() == null ? source.game() : overrides.game();
        Wiring wiring = source.wiring();
        preset = requireNonNullElse(overrides.preset(), wiring.preset());
        Presets.Preset base = Presets.named(preset, SourceLocation.JAVA);
        Stream.of(overrides.manualSlots(), overrides.autoSlots())
                .filter(count -> count != null && count < 0)
                .forEach(count -> {
                    throw SourceLocation.JAVA.error("a number of slots is " + count + ". Use 0 or more.");
                });
        source.declared().stream()
                .filter(store -> !store.equals(Wiring.DEFAULT_STORE))
                .forEach(this::check);
        wiring.codecs().forEach(codec -> configure(catalog.codecs(), codec));

        Wiring.Manual slots = requireNonNullElse(wiring.manual(), base.manual());
        manual = new Slots(
                use(slots.store()), requireNonNullElse(overrides.manualSlots(), inRange(SLOTS, slots.slots())));
        manualTransforms = slots.transforms().stream()
                .map(part -> configure(catalog.transforms(), part))
                .toList();
        autosave = check(requireNonNullElse(wiring.autosave(), base.autosave()));
        meta = wiring.meta() == null ? manual.site() : use(wiring.meta());
        Wiring.Undo undo = requireNonNullElse(wiring.history(), base.history());
        strategy = configure(catalog.histories(), undo.strategy());
        window = inRange(WINDOW, requireNonNullElse(undo.window(), Integer.MAX_VALUE));
        carries = wiring.carries();
        persisted = undo.persisted() == null ? null : use(undo.persisted());
    }

    /** A store that the wiring declares, in use or not: by its name, or by its type if no other has that type. */
    Site declared(String nameOrType) {
        var all = new TreeMap<String, Store>();
        source.declared().forEach(store -> all.put(store.name(), store));
        all.put(Wiring.DEFAULT_STORE.name(), presetsStore());
        all.putAll(stores);
        List<Store> ofType = all.values().stream()
                .filter(store -> store.backend().type().equals(nameOrType))
                .toList();
        Store store = all.getOrDefault(nameOrType, ofType.size() == 1 ? ofType.get(0) : null);
        if (store == null) {
            throw new WiringException(
                    "The wiring has no backend named \"%s\". Use one of %s, or declare it under \"backends\" in a wiring file."
                            .formatted(nameOrType, all.keySet()));
        }
        return check(store);
    }

    boolean isRemote() {
        return sites.values().stream().anyMatch(Site::isRemote);
    }

    boolean isSynced() {
        return sites.values().stream().anyMatch(Site::isSynced);
    }

    /** Those of the stores in use that have a backend of their own. */
    List<String> backendNames() {
        return sites.values().stream()
                .filter(site -> !site.isSynced())
                .map(Site::name)
                .toList();
    }

    /** The synced store that has this one as a half, whose codecs then hold for both. */
    Optional<Site> wholeOf(Site half) {
        return Stream.concat(sites.values().stream(), source.declared().stream().map(this::check))
                .filter(site ->
                        site.halves().stream().anyMatch(part -> part.name().equals(half.name())))
                .findFirst();
    }

    boolean isUsedAsHalfOnly(Site site) {
        return !usedByName.contains(site.name());
    }

    boolean isRemoteHalf(Site half) {
        return remoteHalves.containsKey(half.name());
    }

    private Node check(Pipe pipe) {
        if (pipe instanceof Pipe.Timed timed) {
            return new Timed(configure(catalog.timings(), timed.timing()), check(timed.next()));
        } else if (pipe instanceof Pipe.Transformed transformed) {
            return new Transformed(configure(catalog.transforms(), transformed.transform()), check(transformed.next()));
        } else if (pipe instanceof Pipe.Tee tee) {
            if (tee.branches().isEmpty()) {
                throw SourceLocation.JAVA.error("a tee has no branches. Give it some, or use the timing \"manual\".");
            }
            return new Tee(tee.branches().stream().map(this::check).toList());
        } else if (++branches > MOST_BRANCHES) {
            throw SourceLocation.JAVA.error("the wiring has more than " + MOST_BRANCHES + " branches. Use fewer.");
        }
        var slots = (Pipe.Slots) pipe;
        return new Slots(use(slots.store()), requireNonNullElse(overrides.autoSlots(), inRange(KEEP, slots.keep())));
    }

    private Site use(Store given) {
        Store store = resolve(given);
        Site site = register(store);
        usedByName.add(site.name());
        writtenByGame.add(site.local().name());
        if (site.isSynced()) {
            store.parts().forEach(half -> register(resolve(half)));
            Store other = remoteHalves.putIfAbsent(site.remote().name(), store);
            if (other != null && !other.equals(store)) {
                throw remoteIsTaken(site.remote().name());
            }
        }
        remoteHalves.keySet().stream().filter(writtenByGame::contains).forEach(name -> {
            throw remoteIsTaken(name);
        });
        return site;
    }

    private WiringException remoteIsTaken(String name) {
        Store synced = requireNonNull(remoteHalves.get(name));
        return source.of(synced.backend())
                .place()
                .error("\"%s\" is the remote half of \"%s\", and the wiring has another use for it. Use \"%2$s\" there."
                        .formatted(name, synced.name()));
    }

    private Store resolve(Store store) {
        return store.equals(Wiring.DEFAULT_STORE) ? presetsStore() : store;
    }

    private Site register(Store store) {
        Store other = stores.putIfAbsent(store.name(), store);
        if (other != null && !other.equals(store)) {
            throw SourceLocation.JAVA.error("two different stores are named \"" + store.name() + "\". Rename one.");
        }
        return sites.computeIfAbsent(store.name(), name -> check(store));
    }

    private Store presetsStore() {
        String name = Wiring.DEFAULT_STORE.name();
        String backend = overrides.backend();
        return backend != null
                ? Store.of(name, backend)
                : source.declared().stream()
                        .filter(store ->
                                store.name().equals(name) && source.written().containsKey(store.backend()))
                        .findFirst()
                        .orElse(Store.of(
                                name, Presets.named(preset, SourceLocation.JAVA).backend()));
    }

    private Site check(Store store) {
        List<Part<Codec>> codecs =
                requireNonNullElse(store.codecs(), source.wiring().codecs());
        if (codecs.size() > Codecs.MOST
                || codecs.stream().map(Part::type).distinct().count() < codecs.size()) {
            throw source.of(codecs.get(codecs.size() - 1))
                    .place()
                    .error("a store takes up to " + Codecs.MOST + " codecs, and each only once. Remove the rest.");
        }
        return new Site(
                store.name(),
                configure(catalog.backends(), store.backend()),
                codecs.stream().map(codec -> configure(catalog.codecs(), codec)).toList(),
                store.backend().type().equals(Synced.NAME) ? halvesOf(store) : List.of());
    }

    private List<Site> halvesOf(Store synced) {
        SourceLocation place = source.of(synced.backend()).place();
        List<Store> halves = synced.parts().stream().map(this::resolve).toList();
        if (halves.size() != 2 || halves.get(0).name().equals(halves.get(1).name())) {
            throw place.error(
                    "\"%s\" needs two different backends, a local one and a remote one.".formatted(synced.name()));
        }
        for (Store half : halves) {
            if (half.backend().type().equals(Synced.NAME)) {
                throw place.error(
                        "\"%s\" is synced, and cannot be a half of \"%s\". Name a backend that stores saves itself."
                                .formatted(half.name(), synced.name()));
            } else if (half.codecs() != null) {
                throw place.error(
                        "both halves of \"%s\" hold the same bytes, so \"%s\" can have no codecs of its own. Move them to \"%1$s\"."
                                .formatted(synced.name(), half.name()));
            }
        }
        return halves.stream().map(this::check).toList();
    }

    private <P extends Provider> ConfiguredProvider<P> configure(ProviderIndex<P> providers, Part<?> part) {
        return providers.configure(part, source.of(part));
    }

    private static int inRange(Setting<Integer> setting, int value) {
        try {
            return setting.parse(Integer.toString(value));
        } catch (IllegalArgumentException e) {
            throw SourceLocation.JAVA.error("in the wiring, " + e.getMessage());
        }
    }
}
