package dev.kagari.web.player;

import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A slot in use, as a save page shows it.
 *
 * @param thumbnail a PNG file in base64
 * @param origin for an earlier save, where it was and why it left
 * @param problem why it cannot be read, in which case the save's own parts are empty
 */
record SaveCard(
        String slot,
        String label,
        @Nullable String time,
        long secondsPlayed,
        @Nullable String speaker,
        String text,
        @Nullable String thumbnail,
        @Nullable String origin,
        @Nullable String problem) {
    static SaveCard of(SlotEntry entry) {
        String slot = entry.slot().toString();
        String label = entry.slot().forPlayer();
        String origin = entry.origin() == null ? null : describe(entry.origin());
        if (entry instanceof SlotEntry.Unreadable unreadable) {
            return new SaveCard(
                    slot,
                    label,
                    null,
                    0,
                    null,
                    "",
                    null,
                    origin,
                    unreadable.problem().forPlayer());
        }
        SlotInfo info = ((SlotEntry.Saved) entry).info();
        Thumbnail picture = info.thumbnail();
        return new SaveCard(
                slot,
                label,
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()),
                info.playTime().toSeconds(),
                info.speaker(),
                info.text(),
                picture == null ? null : Base64.getEncoder().encodeToString(picture.png()),
                origin,
                null);
    }

    private static String describe(SlotEntry.Origin origin) {
        return (origin.from() == null ? "" : "From “" + origin.from().forPlayer() + "”. ") + origin.why();
    }
}
