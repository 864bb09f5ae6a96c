package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Setting;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.util.Lists;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a wiring file. See docs/deploying.md. It checks the file's shape; {@link WiringPlan} checks the providers. */
final class WiringFile {
    private static final String TEE = "tee";
    private static final String SINGLE = "singleSlot";
    private static final String ROLLING = "rollingSnapshots";

    private final IdentityHashMap<Part<?>, WiringSource.Written> written = new IdentityHashMap<>();
    private final Map<String, Store> stores = new TreeMap<>();
    private final Map<String, YamlNode> sections;
    private final String presetName;
    private final Presets.Preset preset;

    private WiringFile(YamlNode root, @Nullable String chosenPreset) {
        sections = root.entries(
                "$schema", "game", "preset", "backends", "codecs", "autosave", "manual", "history", "meta", "carry");
        YamlNode named = sections.get("preset");
        if (named != null) {
            Presets.named(named.text(), named.place());
        }
        presetName = requireNonNullElse(chosenPreset, named == null ? Presets.DEFAULT : named.text());
        preset = Presets.named(presetName, SourceLocation.JAVA);
    }

    /** {@code supplied} are the stores whose backends the deployer supplies, which the file need not declare. */
    static WiringSource read(YamlNode root, @Nullable String chosenPreset, Set<String> supplied) {
        return new WiringFile(root, chosenPreset).read(supplied);
    }

    private WiringSource read(Set<String> supplied) {
        supplied.forEach(name -> stores.put(name, Store.of(name, WiringSource.UNDECLARED_TYPE)));
        stores.put(Wiring.DEFAULT_STORE.name(), Wiring.DEFAULT_STORE);
        section("backends", YamlNode::entries).ifPresent(all -> {
            all.forEach((name, node) -> stores.put(name, store(name, node)));
            all.forEach((name, node) -> stores.computeIfPresent(name, (same, store) -> withHalves(store, node)));
        });
        var wiring = new Wiring(
                presetName,
                section("autosave", node -> pipe(node, true)).orElse(null),
                section("manual", this::manual).orElse(null),
                section("history", this::history).orElse(null),
                section("meta", node -> storeIn(node, node.entries("backend"))).orElse(null),
                section("codecs", this::<Codec>parts).orElse(List.of()),
                section("carry", node -> node.value(Setting.flag("carry", ""))).orElse(true));
        return new WiringSource(
                wiring, section("game", YamlNode::text).orElse(null), List.copyOf(stores.values()), written);
    }

    private <T> Optional<T> section(String name, Function<YamlNode, T> reader) {
        return Optional.ofNullable(sections.get(name)).map(reader);
    }

    private Store store(String name, YamlNode node) {
        YamlNode codecs = node.isText() ? null : node.entries().get("codecs");
        return new Store(name, part(node, "codecs"), codecs == null ? null : parts(codecs), List.of());
    }

    /** Once all are declared, since a synced backend may come before those that it names. */
    private Store withHalves(Store store, YamlNode node) {
        if (!store.backend().type().equals(SyncedSettings.TYPE) || node.isText()) {
            return store;
        }
        List<Store> halves = Stream.of(SyncedSettings.LOCAL, SyncedSettings.REMOTE)
                .flatMap(half -> Stream.ofNullable(node.entries().get(half.name())))
                .map(this::storeNamed)
                .collect(toImmutableList());
        return new Store(store.name(), store.backend(), store.codecs(), halves);
    }

    private Pipe pipe(YamlNode node, boolean isTop) {
        Map<String, YamlNode> keys = node.entries("timing", "transforms", "type", TEE, "backend", "keep");
        boolean hasTarget = Stream.of("type", TEE, "backend", "keep").anyMatch(keys::containsKey);
        Pipe pipe;
        if (hasTarget || !isTop) {
            pipe = target(node, keys);
        } else {
            pipe = keys.containsKey("transforms") ? preset.target() : Pipe.stripHistory(preset.target());
        }
        if (keys.containsKey("transforms")) {
            for (Part<Transform> transform : Lists.reverse(this.<Transform>parts(keys.get("transforms")))) {
                pipe = Pipe.transformed(transform, pipe);
            }
        }
        return keys.containsKey("timing") ? Pipe.timed(part(keys.get("timing")), pipe) : pipe;
    }

    private Pipe target(YamlNode node, Map<String, YamlNode> keys) {
        YamlNode typed = keys.get("type");
        String type = typed != null ? typed.text() : keys.containsKey(TEE) ? TEE : "";
        switch (type) {
            case TEE -> {
                node.entries("timing", "transforms", "type", TEE);
                YamlNode tee = keys.get(TEE);
                List<YamlNode> branches = tee == null ? List.of() : tee.items();
                if (branches.isEmpty()) {
                    throw requireNonNullElse(tee, node)
                            .place()
                            .error("the tee has no branches. List them under \"tee\", or use the timing \"manual\".");
                }
                return new Pipe.Tee(
                        branches.stream().map(branch -> pipe(branch, false)).collect(toImmutableList()));
            }
            case SINGLE -> {
                node.entries("timing", "transforms", "type", "backend");
                return Pipe.singleSlot(storeIn(node, keys));
            }
            case ROLLING -> {
                node.entries("timing", "transforms", "type", "backend", "keep");
                YamlNode keep = keys.get("keep");
                if (keep == null) {
                    throw node.place().error("\"keep\" is missing. Say how many autosaves to keep, as in keep: 10.");
                }
                return Pipe.rollingSnapshots(storeIn(node, keys), keep.value(WiringPlan.KEEP));
            }
            default ->
                throw requireNonNullElse(typed, node)
                        .place()
                        .error(String.format(
                                "%s. Use one of %s.",
                                typed == null
                                        ? "\"type\" is missing"
                                        : "no combinator for autosaves is named \"" + type + "\"",
                                List.of(ROLLING, SINGLE, TEE)));
        }
    }

    private Wiring.Manual manual(YamlNode node) {
        Map<String, YamlNode> keys = node.entries("type", "backend", "slots", "transforms");
        YamlNode type = keys.get("type");
        if (type != null && !type.text().equals("manualSlots")) {
            throw type.place()
                    .error("no combinator for manual saves is named \"" + type.text() + "\". Use manualSlots.");
        }
        return new Wiring.Manual(
                keys.containsKey("backend")
                        ? storeNamed(keys.get("backend"))
                        : preset.manual().store(),
                keys.containsKey("slots")
                        ? keys.get("slots").value(WiringPlan.SLOTS)
                        : preset.manual().slots(),
                keys.containsKey("transforms") ? parts(keys.get("transforms")) : List.of());
    }

    private Wiring.Undo history(YamlNode node) {
        Map<String, YamlNode> keys = node.entries("strategy", "window", "persist");
        return new Wiring.Undo(
                keys.containsKey("strategy")
                        ? part(keys.get("strategy"))
                        : preset.history().strategy(),
                keys.containsKey("window") ? keys.get("window").value(WiringPlan.WINDOW) : null,
                keys.containsKey("persist") ? storeNamed(keys.get("persist")) : null);
    }

    private Store storeIn(YamlNode node, Map<String, YamlNode> keys) {
        YamlNode backend = keys.get("backend");
        if (backend == null) {
            throw node.place().error("\"backend\" is missing. Use one of " + stores.keySet() + ".");
        }
        return storeNamed(backend);
    }

    private Store storeNamed(YamlNode name) {
        Store store = stores.get(name.text());
        if (store == null) {
            throw name.place()
                    .error(String.format(
                            "no backend is named \"%s\" in this file. Use one of %s, or declare it under \"backends\".",
                            name.written(), stores.keySet()));
        }
        return store;
    }

    private <T> List<Part<T>> parts(YamlNode list) {
        return list.items().stream().map(this::<T>part).collect(toImmutableList());
    }

    /** A mapping of a type and its settings, or just the type. */
    private <T> Part<T> part(YamlNode node, String... otherKeys) {
        var keys = new LinkedHashMap<>(node.isText() ? Map.of("type", node) : node.entries());
        Arrays.stream(otherKeys).forEach(keys::remove);
        YamlNode type = keys.remove("type");
        if (type == null) {
            throw node.place().error("\"type\" is missing. Name a provider; `kagari providers` lists them.");
        }
        keys.forEach((key, value) -> {
            if (value.written().matches("~([/\\\\].*)?|\\$[A-Z_][A-Z0-9_]*")) {
                throw value.place()
                        .error(
                                "\"" + key
                                        + "\" is written as a shell would take it, and here it would be plain text. Write a variable as \"${NAME}\", such as \"${HOME}\".");
            }
        });
        var part = new Part<T>(type.text(), YamlNode.mapValues(keys, YamlNode::text), null);
        written.put(
                part,
                new WiringSource.Written(
                        type.place(),
                        YamlNode.mapValues(keys, YamlNode::place),
                        YamlNode.mapValues(keys, YamlNode::written)));
        return part;
    }
}
