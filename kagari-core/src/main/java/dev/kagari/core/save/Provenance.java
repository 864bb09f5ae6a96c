package dev.kagari.core.save;

import dev.kagari.api.Value;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a state game carries from a load to its later saves.
 *
 * @param format the importer that first read the save, or the empty text
 * @param foreign what that importer kept for an export
 */
public record Provenance(
        OffsetDateTime created,
        int schema,
        @Nullable String storyHash,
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
        return new Provenance(created, newSchema, newStoryHash, format, foreign, unknown);
    }
}
