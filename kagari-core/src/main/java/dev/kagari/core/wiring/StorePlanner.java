package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.util.Lists;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks the stores of a wiring, and knows which of them it uses. */
final class StorePlanner {
    private final WiringSource source;
    private final ProviderCatalog catalog;
    private final Store presetsStore;
    private final Map<String, Supplier<Backend>> replacements;
    private final Map<String, Store> seen = new HashMap<>();
    private final Map<String, StoreNode> used = new LinkedHashMap<>();

    /** {@code replacements} are the deployer's own backends, by the names of their stores. */
    StorePlanner(
            WiringSource source,
            ProviderCatalog catalog,
            Store presetsStore,
            Map<String, Supplier<Backend>> replacements) {
        this.source = source;
        this.catalog = catalog;
        this.presetsStore = presetsStore;
        this.replacements = replacements;
        source.declared().stream()
                .filter(store -> !store.equals(Wiring.DEFAULT_STORE))
                .forEach(this::check);
    }

    /** Those that the wiring writes to, in the order of opening. */
    Collection<StoreNode> used() {
        return used.values();
    }

    /** Each backend of those, once. */
    Collection<StoreNode.Single> backends() {
        var byName = new LinkedHashMap<String, StoreNode.Single>();
        used().forEach(store -> store.backends().forEach(backend -> byName.put(backend.name(), backend)));
        return byName.values();
    }

    StoreNode use(Store given) {
        Store store = resolve(given);
        Lists.concat(List.of(store), store.parts()).forEach(part -> requireOneMeaning(resolve(part)));
        StoreNode node = used.computeIfAbsent(store.name(), name -> check(store));
        for (StoreNode other : used()) {
            if (other instanceof StoreNode.Synced synced
                    && used().stream().anyMatch(third -> usesRemoteOf(third, synced))) {
                throw source.of(requireNonNull(seen.get(synced.name())).backend())
                        .place()
                        .error(String.format(
                                "\"%s\" is the remote half of \"%s\", and the wiring has another use for it. Use \"%2$s\" there.",
                                synced.remote().name(), synced.name()));
            }
        }
        return node;
    }

    /** A backend that the wiring declares, in use or not: by its name, or by its type if no other has that type. */
    StoreNode.Single declared(String nameOrType) {
        Map<String, Store> all = allDeclared();
        List<Store> ofType = all.values().stream()
                .filter(store -> store.backend().type().equals(nameOrType))
                .collect(toImmutableList());
        Store store = all.getOrDefault(nameOrType, ofType.size() == 1 ? ofType.get(0) : null);
        if (store == null) {
            throw new WiringException(String.format(
                    "The wiring has no backend named \"%s\". Use one of %s, or declare it under \"backends\" in a wiring file.",
                    nameOrType, all.keySet()));
        }
        StoreNode node = check(store);
        if (node instanceof StoreNode.Synced synced) {
            throw source.of(store.backend())
                    .place()
                    .error(String.format(
                            "\"%s\" is synced, and stores nothing itself. Name \"%s\" or \"%s\".",
                            synced.name(),
                            synced.local().name(),
                            synced.remote().name()));
        }
        return node.local();
    }

    /** The store whose codecs a backend's bytes have been through: a synced one that it is part of, or its own. */
    StoreNode ownerOf(StoreNode.Single backend) {
        return Stream.concat(used().stream(), allDeclared().values().stream().map(this::check))
                .filter(store -> store instanceof StoreNode.Synced && has(store, backend.name()))
                .findFirst()
                .orElse(backend);
    }

    /** Every backend that the wiring declares, in use or not. */
    List<StoreNode.Single> allBackends() {
        return allDeclared().values().stream()
                .filter(store -> !isSynced(store))
                .map(store -> check(store).local())
                .collect(toImmutableList());
    }

    private Map<String, Store> allDeclared() {
        var all = new TreeMap<String, Store>();
        source.declared().forEach(store -> all.put(store.name(), store));
        all.put(presetsStore.name(), presetsStore);
        all.putAll(seen);
        return all;
    }

    private static boolean usesRemoteOf(StoreNode store, StoreNode.Synced synced) {
        return !store.name().equals(synced.name()) && has(store, synced.remote().name());
    }

    private static boolean has(StoreNode store, String backend) {
        return store.backends().stream().anyMatch(own -> own.name().equals(backend));
    }

    private void requireOneMeaning(Store store) {
        Store other = seen.putIfAbsent(store.name(), store);
        if (other != null && !other.equals(store)) {
            throw SourceLocation.JAVA.error("two different stores are named \"" + store.name() + "\". Rename one.");
        }
    }

    private Store resolve(Store store) {
        return store.equals(Wiring.DEFAULT_STORE) ? presetsStore : store;
    }

    private StoreNode check(Store store) {
        List<Part<Codec>> parts =
                requireNonNullElse(store.codecs(), source.wiring().codecs());
        if (parts.size() > Codecs.MOST
                || parts.stream().map(Part::type).distinct().count() < parts.size()) {
            throw source.of(parts.get(parts.size() - 1))
                    .place()
                    .error("a store takes up to " + Codecs.MOST + " codecs, and each only once. Remove the rest.");
        }
        List<Component<Codec>> codecs = parts.stream()
                .map(codec -> catalog.configure(PartKind.CODEC, codec, source.of(codec)))
                .collect(toImmutableList());
        WiringSource.Written written = source.of(store.backend());
        if (isSynced(store)) {
            return checkSynced(store, codecs, written);
        }
        Supplier<Backend> own = replacements.get(store.name());
        if (own != null && store.backend().type().equals(WiringSource.UNDECLARED_TYPE)) {
            return new StoreNode.Single(
                    store.name(),
                    ProviderCatalog.ownObject(store.backend(), written, Component.Origin.BOUND, own),
                    codecs);
        }
        Component<Backend> backend = catalog.configure(PartKind.BACKEND, store.backend(), written);
        return new StoreNode.Single(store.name(), own == null ? backend : backend.replacedBy(own), codecs);
    }

    private StoreNode checkSynced(Store synced, List<Component<Codec>> codecs, WiringSource.Written written) {
        var settings = new Component<>(
                new SyncedSettings(), Component.Origin.PROVIDER, context -> context, synced.backend(), written);
        List<Store> halves = synced.parts().stream().map(this::resolve).collect(toImmutableList());
        if (halves.size() != 2 || halves.get(0).name().equals(halves.get(1).name())) {
            throw written.place()
                    .error(String.format(
                            "\"%s\" needs two different backends, a local one and a remote one.", synced.name()));
        }
        for (Store half : halves) {
            if (isSynced(half)) {
                throw written.place()
                        .error(String.format(
                                "\"%s\" is synced, and cannot be a half of \"%s\". Name a backend that stores saves itself.",
                                half.name(), synced.name()));
            } else if (half.codecs() != null) {
                throw written.place()
                        .error(String.format(
                                "both halves of \"%s\" hold the same bytes, so \"%s\" can have no codecs of its own. Move them to \"%1$s\".",
                                synced.name(), half.name()));
            }
        }
        return new StoreNode.Synced(
                synced.name(),
                settings,
                codecs,
                check(halves.get(0)).local(),
                check(halves.get(1)).local());
    }

    private static boolean isSynced(Store store) {
        return store.backend().type().equals(SyncedSettings.TYPE);
    }
}
