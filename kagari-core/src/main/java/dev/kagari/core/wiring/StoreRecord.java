package dev.kagari.core.wiring;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.JsonFields;
import dev.kagari.core.format.JsonOut;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a game's saves were when it last ran, as a file in the data folder notes it. With no file they were in the data
 * folder itself.
 *
 * @param places the stores of each kind of thing
 */
record StoreRecord(Map<Holding, List<Place>> places) {
    /** What a store holds, by the name of its folder among a player's keys. */
    enum Holding {
        SLOTS,
        AUTO,
        META,
        DEVICE,
        HISTORY;

        boolean includes(Key key) {
            String[] segments = key.path().split("/", 4);
            return segments.length > 3
                    && segments[2].replaceFirst("-[0-9]+$", "").equalsIgnoreCase(name());
        }
    }

    /**
     * A store.
     *
     * @param settings null for one that is remote or has secrets, of which only the type is noted
     */
    record Place(String type, @Nullable Map<String, String> settings) {}

    private static final List<Place> DATA_FOLDER = List.of(new Place(Presets.FILES, Map.of()));
    static final StoreRecord DEFAULT = new StoreRecord(Map.of(
            Holding.SLOTS,
            DATA_FOLDER,
            Holding.AUTO,
            DATA_FOLDER,
            Holding.META,
            DATA_FOLDER,
            Holding.DEVICE,
            DATA_FOLDER));

    static StoreRecord read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return DEFAULT;
        }
        var places = new EnumMap<Holding, List<Place>>(Holding.class);
        try {
            JsonFields all = JsonFields.parse(ByteBuffer.wrap(Files.readAllBytes(file)));
            for (Holding holding : Holding.values()) {
                if (all.has(holding.name())) {
                    places.put(holding, all.list(holding.name(), item -> placeOf(JsonFields.of(item))));
                }
            }
        } catch (UnreadableException e) {
            Log.debug("The record of the stores is damaged, and is written anew", e);
            return DEFAULT;
        }
        return new StoreRecord(places);
    }

    void write(Path file) throws IOException {

        Files.write(file, JsonOut.objects(List.of(this), (out, same) -> {
            for (var holding : new TreeMap<>(places).entrySet()) {
                JsonOut.list(
                        out,
                        holding.getKey().name(),
                        holding.getValue(),
                        (list, place) -> JsonOut.object(list, place, StoreRecord::writePlace));
            }
        }));
    }

    List<Place> of(Holding holding) {
        return places.getOrDefault(holding, List.of());
    }

    private static void writePlace(JsonGenerator out, Place place) throws IOException {
        out.writeStringField("type", place.type);
        if (place.settings != null) {
            JsonOut.map(out, "settings", place.settings, JsonGenerator::writeString);
        }
    }

    private static Place placeOf(JsonFields fields) throws UnreadableException {
        JsonFields settings = fields.has("settings") ? fields.object("settings") : null;
        return new Place(fields.text("type"), settings == null ? null : settings.each(settings::text));
    }
}
