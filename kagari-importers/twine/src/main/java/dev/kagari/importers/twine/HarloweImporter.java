package dev.kagari.importers.twine;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.UntrustedJson;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.function.Consumer;

/** Reads the saves of Harlowe 3.1 to 3.3 from a dump of the browser's storage. */
public final class HarloweImporter implements Importer {
    static final String NAME = "harlowe";
    static final String KEY_START = "(Saved Game ";
    private static final String LABEL_START = KEY_START + "Filename ";
    private static final String ID_END = ") ";
    private static final int PLACE_BYTES = 2048;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Reads Harlowe 3's saves from a dump of the browser's storage.";
    }

    @Override
    public boolean recognises(byte[] file) {
        TwineFileKind layout = TwineFileKind.of(file);
        return layout == TwineFileKind.HARLOWE_STORAGE || layout == TwineFileKind.HARLOWE_TURNS;
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        var budget = new TwineBudget(file);
        if (!recognises(file)) {
            throw new IOException("it is not a Harlowe save");
        }
        Value json = UntrustedJson.parse(file, budget);
        if (!(json instanceof Value.Fields storage)) {
            return FoundSaves.only(notes -> save("", HarloweTurns.read(json, budget, notes), Value.Fields.EMPTY));
        }
        List<Place> places = storage.values().keySet().stream()
                .filter(key -> key.startsWith(KEY_START) && !key.startsWith(LABEL_START) && key.contains(ID_END))
                .map(Place::of)
                .collect(toImmutableList());
        budget.copy((long) PLACE_BYTES * places.size());
        boolean severalStories = places.stream().map(Place::ifid).distinct().count() > 1;
        var findings = new FoundSaves();
        for (Place place : places) {
            String label = "slot " + UntrustedValues.quote(place.slot())
                    + (severalStories ? " of " + UntrustedValues.quote(place.ifid()) : "");
            findings.read(label, notes -> read(storage, place, budget, notes));
        }
        findings.noteIfAlso(storage, TwineFileKind.SUGARCUBE_STORAGE, "SugarCube");
        return findings.all();
    }

    private record Place(String ifid, String slot) {
        static Place of(String key) {
            int end = key.indexOf(ID_END);
            return new Place(key.substring(KEY_START.length(), end), key.substring(end + ID_END.length()));
        }

        String key(String start) {
            return start + ifid + ID_END + slot;
        }
    }

    private static ForeignSave read(Value.Fields storage, Place place, TwineBudget budget, Consumer<String> notes)
            throws IOException {
        if (!(storage.get(place.key(KEY_START)) instanceof Value.Text json)) {
            throw new IOException("its stored value is not text");
        }
        Value turns = UntrustedJson.parse(() -> new StringReader(json.value()), 0, budget);
        return save(
                UntrustedValues.field(storage, place.key(LABEL_START)) instanceof Value.Text name ? name.value() : "",
                HarloweTurns.read(turns, budget, notes),
                Value.Fields.EMPTY.with("ifid", Value.of(place.ifid())).with("slot", Value.of(place.slot())));
    }

    private static ForeignSave save(String name, List<Moment> moments, Value.Fields envelope) {
        return new ForeignSave(name, null, moments, moments.size() - 1, List.of(), NAME, envelope);
    }
}
