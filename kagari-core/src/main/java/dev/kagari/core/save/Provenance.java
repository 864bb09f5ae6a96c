package dev.kagari.core.save;

import dev.kagari.api.Value;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a state game carries from a load to its later saves.
 *
 * @param game the name of the game that wrote it, if that had one
 * @param format the importer that first read the save, or the empty text
 * @param foreign what that importer kept for an export
 */
public record Provenance(
        OffsetDateTime created,
        int schema,
        @Nullable String storyHash,
        @Nullable String game,
        String format,
        Value.Fields foreign,
        Unknown unknown) {
    /** What a later version wrote and this one does not know: fields by their section, and whole sections. */
    public record Unknown(Map<String, Map<String, Value>> fields, Map<String, ByteBuffer> sections) {
        public static final Unknown NOTHING = new Unknown(Map.of(), Map.of());

        public Map<String, Value> in(String section) {
            return fields.getOrDefault(section, Map.of());
        }
    }

    /** As this version of the game will save it. */
    public Provenance updated(int newSchema, @Nullable String newStoryHash) {
        return new Provenance(created, newSchema, newStoryHash, game, format, foreign, unknown);
    }

    /** A game with no name leaves the save its own. */
    public Provenance ofGame(@Nullable String name) {
        return name == null ? this : new Provenance(created, schema, storyHash, name, format, foreign, unknown);
    }

    /** Whether both games have names, and they differ. */
    public boolean isOfOtherGameThan(@Nullable String name) {
        return game != null && name != null && !game.equals(name);
    }
}
