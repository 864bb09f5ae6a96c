package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the saves in a bundle or a dump of the browser's storage: game by game, autosaves first, then by number. */
final class SugarCubeStorage {
    /** Up to 2.36, one key holds all of a game's saves. */
    private static final String ALL_SAVES = ".saves";
    /** From 2.37, each save has two keys. */
    private static final Pattern HALF_A_SAVE = Pattern.compile("\\.save\\.(auto|slot)\\.(?:data|info):([0-9]{1,9})\\z");

    private static final int PLACE_BYTES = 2048;

    private record Place(String game, boolean manual, long number) {
        static final Comparator<Place> ORDER =
                Comparator.comparing(Place::game).thenComparing(Place::manual).thenComparingLong(Place::number);

        String label(boolean withGame) {
            return (manual ? "slot " : "autosave ") + number + (withGame ? " of " + UntrustedValues.quote(game) : "");
        }
    }

    private record Placed(Place place, FoundSaves.Reading reading) {}

    private final TwineBudget budget;
    private final FoundSaves findings = new FoundSaves();
    private final List<Placed> saves = new ArrayList<>();

    SugarCubeStorage(TwineBudget budget) {
        this.budget = budget;
    }

    static boolean holdsSaves(String key) {
        return key.endsWith(ALL_SAVES) || HALF_A_SAVE.matcher(key).find();
    }

    List<Importer.Found> readBundle(Value.Fields bundle) throws IOException {
        for (String kind : List.of("auto", "slot")) {
            if (!(bundle.values().getOrDefault(kind, Value.items()) instanceof Value.Items entries)) {
                findings.failed("list \"" + kind + "\"", new IOException("it is not a list"));
                continue;
            }
            for (Value entry : entries.values()) {
                budget.copy(PLACE_BYTES);
                if (UntrustedValues.field(entry, "index") instanceof Value.Int number) {
                    add(
                            new Place("", kind.equals("slot"), number.value()),
                            notes -> join(
                                    "",
                                    UntrustedValues.field(entry, "info"),
                                    UntrustedValues.field(entry, "data"),
                                    notes));
                } else {
                    findings.failed("entry of \"" + kind + "\"", new IOException("it has no index"));
                }
            }
        }
        return readAll();
    }

    List<Importer.Found> readDump(Value.Fields storage) throws IOException {
        var paired = new TreeSet<>(Place.ORDER);
        for (String key : storage.values().keySet()) {
            Matcher half = HALF_A_SAVE.matcher(key);
            if (half.find()) {
                budget.copy(PLACE_BYTES);
                var place = new Place(
                        key.substring(0, half.start()), "slot".equals(half.group(1)), Long.parseLong(half.group(2)));
                String pattern = place.game() + ".save." + half.group(1);
                if (paired.add(place)) {
                    add(
                            place,
                            notes -> join(
                                    place.game(),
                                    unpack(storage, pattern + ".info:" + place.number()),
                                    unpack(storage, pattern + ".data:" + place.number()),
                                    notes));
                }
            } else if (key.endsWith(ALL_SAVES)) {
                try {
                    addAll(key.substring(0, key.length() - ALL_SAVES.length()), unpack(storage, key));
                } catch (IOException e) {
                    findings.failed("key " + UntrustedValues.quote(key), e);
                }
            }
        }
        findings.noteIfAlso(storage, TwineFileKind.HARLOWE_STORAGE, "Harlowe");
        return readAll();
    }

    private void addAll(String game, @Nullable Value all) throws IOException {
        if (!(UntrustedValues.field(all, "slots") instanceof Value.Items slots)) {
            throw new IOException("it has no list of slots");
        }
        addUnlessEmpty(new Place(game, false, 0), UntrustedValues.field(all, "autosave"));
        for (int i = 0; i < slots.values().size(); i++) {
            addUnlessEmpty(new Place(game, true, i), slots.values().get(i));
        }
    }

    private void addUnlessEmpty(Place place, @Nullable Value save) throws IOException {
        if (save != null && !(save instanceof Value.Null)) {
            budget.copy(PLACE_BYTES);
            add(place, notes -> SugarCubeSave.read(save, budget));
        }
    }

    private void add(Place place, FoundSaves.Reading reading) {
        saves.add(new Placed(place, reading));
    }

    private List<Importer.Found> readAll() throws IOException {
        boolean severalGames =
                saves.stream().map(save -> save.place().game()).distinct().count() > 1;
        saves.sort(Comparator.comparing(Placed::place, Place.ORDER));
        saves.forEach(save -> findings.read(save.place().label(severalGames), save.reading()));
        return findings.all();
    }

    private @Nullable Value unpack(Value.Fields storage, String key) throws IOException {
        Value packed = storage.values().get(key);
        if (packed instanceof Value.Text text) {
            return LzDecoder.unpackJson(LzBits.ofUtf16(text.value()), budget);
        } else if (packed != null) {
            throw new IOException("its stored value is not text");
        }
        return null;
    }

    private ForeignSave join(String game, @Nullable Value info, @Nullable Value data, Consumer<String> notes)
            throws IOException {
        var save = new LinkedHashMap<String, Value>();
        if (info instanceof Value.Fields fields) {
            save.putAll(fields.values());
        } else {
            notes.accept("The save's description, time and metadata are missing from the file.");
            save.put("id", Value.of(game));
        }
        if (data instanceof Value.Fields fields) {
            save.putAll(fields.values());
        }
        return SugarCubeSave.read(Value.fields(save), budget);
    }
}
