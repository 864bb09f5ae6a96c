package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates in either way that JavaScript writes them. */
final class Dates {
    /** {@code Date.toString}, up to the zone's name, which is in the player's language. */
    private static final DateTimeFormatter SPELLED = DateTimeFormatter.ofPattern(
                    "EEE MMM dd uuuu HH:mm:ss 'GMT'xx", Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);

    private Dates() {}

    /** Null if the value is not the text of a date. */
    static @Nullable Value parse(@Nullable Value written) {
        if (!(written instanceof Value.Text text) || text.value().isEmpty()) {
            return null;
        }
        String date = text.value();
        int zoneName = date.indexOf(" (");
        try {
            OffsetDateTime time = Character.isLetter(date.charAt(0))
                    ? OffsetDateTime.parse(zoneName < 0 ? date : date.substring(0, zoneName), SPELLED)
                    : OffsetDateTime.parse(date);
            return JavaScript.isDate(time.toInstant()) ? Value.of(time.toInstant()) : null;
        } catch (DateTimeException notADate) {
            return null;
        }
    }
}
