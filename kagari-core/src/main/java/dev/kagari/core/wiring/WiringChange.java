package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.wiring.Part;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.SharedBackend;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.sync.StoreCopy;
import dev.kagari.core.wiring.StoreRecord.Holding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has a game's saves follow a change of its wiring. It copies them from the stores that the last launch used, reads each
 * back, and leaves the originals.
 *
 * @param backends those of the plan that all players share, by name
 */
record WiringChange(
        ComponentFactory components, Map<String, SharedBackend> backends, TaskRunner tasks, Listeners listeners) {
    /** A store that the wiring has left, and the one that takes over from it. */
    private record Move(StoreRecord.Place from, StoreNode to) {}

    void follow() throws IOException {
        StoreNode home = plan().manual.store();
        if (!isLasting(home)) {
            return;
        }
        requireNoUnnamedSaves(home);
        Map<Holding, List<StoreNode>> stores = storesInUse();
        Path data = components.host().dataFolder();
        Path file = data.resolve(".stores-" + game().name() + ".json");
        StoreRecord before = StoreRecord.read(file);
        var places = new EnumMap<Holding, List<StoreRecord.Place>>(Holding.class);
        var moves = new LinkedHashMap<Move, Set<Holding>>();
        stores.forEach((holding, now) -> {
            places.put(
                    holding,
                    now.stream().map(store -> placeOf(store.local())).distinct().collect(toImmutableList()));
            for (StoreRecord.Place old : before.of(holding)) {
                if (now.stream().flatMap(store -> store.backends().stream()).noneMatch(store -> isAt(old, store))) {
                    moves.computeIfAbsent(new Move(old, now.get(0)), same -> new HashSet<>())
                            .add(holding);
                }
            }
        });
        // A server has no data folder, and needs none.
        if (Files.exists(file) || Files.isDirectory(data.resolve(game().path()))) {
            for (var move : moves.entrySet()) {
                copy(move.getKey(), move.getValue(), file);
            }
        }
        var now = new StoreRecord(places);
        if (!now.equals(before) && Files.isDirectory(data)) {
            Log.bestEffort("The next launch copies the same saves again", () -> now.write(file));
        }
    }

    /** For each kind of thing, with the store that is to take over first. */
    private Map<Holding, List<StoreNode>> storesInUse() {
        var stores = new EnumMap<Holding, List<StoreNode>>(Holding.class);
        StoreNode home = plan().manual.store();
        stores.put(Holding.SLOTS, List.of(home));
        // The earlier saves are beside the manual slots, even if no autosave does.
        stores.put(
                Holding.AUTO,
                Stream.concat(Stream.of(home), plan().branches.stream().map(WiringPlan.Slots::store))
                        .collect(toImmutableList()));
        stores.put(Holding.META, List.of(plan().meta));
        stores.put(Holding.DEVICE, List.of(plan().meta));
        stores.put(Holding.HISTORY, Stream.ofNullable(plan().persisted).collect(toImmutableList()));
        stores.replaceAll((holding, all) -> all.stream().filter(this::isLasting).collect(toImmutableList()));
        stores.values().removeIf(List::isEmpty);
        return stores;
    }

    private void copy(Move move, Set<Holding> holdings, Path record) throws IOException {
        BackendHandle to = handle(move.to);
        try (var opened = new OpenBackends(components.host())) {
            StoreNode.Single old = reopen(move.from);
            var from = new BackendHandle(old.name(), opened.share(old), to.codecs(), tasks, listeners);
            new StoreCopy(from, to, game())
                    .run(game(), key -> holdings.stream().anyMatch(holding -> holding.includes(key)), report -> {});
        } catch (IOException | WiringException e) {
            String problem = String.format(
                    "The wiring has changed, and the saves in its old %s store could not be copied to \"%s\". %s",
                    move.from.type(), move.to.name(), e.getMessage());
            // Unless the old store was opened, saves in the new one mean that they were moved by hand.
            if (e instanceof StoreCopy.Stopped
                    || !holdsSaves(handle(plan().manual.store()), game())) {
                throw new IOException(problem + " To go on without them, delete " + record + ".", e);
            }
            listeners.warn(Warning.Kind.STORE_LEFT, problem);
        }
    }

    private StoreNode.Single reopen(StoreRecord.Place place) {
        Map<String, String> settings = place.settings();
        if (settings != null) {
            var part = new Part<Backend>(place.type(), settings, null);
            var store = new StoreNode.Single(
                    place.type(),
                    plan().catalog.configure(PartKind.BACKEND, part, WiringSource.Written.inJava(part)),
                    List.of());
            // The record is only a file, and must not send the game to a server.
            if (!store.isRemote() && !store.isPerVisit()) {
                return store;
            }
        }
        return plan().stores.allBackends().stream()
                .filter(store -> placeOf(store).equals(place))
                .findFirst()
                .orElseThrow(() -> new WiringException(
                        "Declare that store under \"backends\" again, with no use, and Kagari will copy them."));
    }

    /** They may be this game's from before it had a name, or another's. */
    private void requireNoUnnamedSaves(StoreNode home) throws IOException {
        String name = plan().game;
        if (name != null
                && !home.local().isRemote()
                && holdsSaves(handle(home), PlayerKeys.ofGame(null))
                && !holdsSaves(handle(home), game())) {
            throw new WiringException(String.format(
                    "The store \"%s\" holds saves that were made with no game's name, and none of \"%s\". If they are this game's, bring them along with: kagari copy %1$s %1$s --unnamed --game %2$s, and the same --data and --config. If not, give this game a data folder of its own.",
                    home.local().name(), name));
        }
    }

    private static boolean holdsSaves(BackendHandle store, Key game) throws IOException {
        return store.list(game).stream().anyMatch(key -> key.name().endsWith(".save"));
    }

    private boolean isAt(StoreRecord.Place place, StoreNode.Single store) {
        if (place.equals(placeOf(store))) {
            return true;
        }
        try {
            // One folder has many spellings.
            return place.settings() != null
                    && reopen(place)
                            .backend()
                            .identity("", components.host().dataFolder())
                            .equals(components.identityOf(store));
        } catch (WiringException e) {
            return false;
        }
    }

    private static StoreRecord.Place placeOf(StoreNode.Single store) {
        return new StoreRecord.Place(
                store.backend().provider().name(),
                store.isRemote()
                        ? null
                        : store.backend().asRecorded().map(Part::settings).orElse(null));
    }

    /** Not memory, nor a browser, nor the game's own object, which may be the old store itself. */
    private boolean isLasting(StoreNode store) {
        StoreNode.Single local = store.local();
        try {
            return local.backend().isDiscovered()
                    && !local.isPerVisit()
                    && (local.isRemote() || handle(store).isDurable());
        } catch (IOException away) {
            return true;
        }
    }

    private BackendHandle handle(StoreNode store) {
        return new BackendHandle(
                store.name(),
                requireNonNull(backends.get(store.local().name())),
                components.codecsOf(store),
                tasks,
                listeners);
    }

    private WiringPlan plan() {
        return components.plan();
    }

    private Key game() {
        return PlayerKeys.ofGame(plan().game);
    }
}
