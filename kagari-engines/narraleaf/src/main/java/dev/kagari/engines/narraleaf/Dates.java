package dev.kagari.engines.narraleaf;

import dev.kagari.api.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Dates as JavaScript writes them. */
final class Dates {
    private static final Instant LAST = Instant.ofEpochMilli(8_640_000_000_000_000L);
    private static final Instant FIRST = Instant.ofEpochMilli(-LAST.toEpochMilli());
    private static final DateTimeFormatter AFTER_YEAR =
            DateTimeFormatter.ofPattern("-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);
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
            return fits(time.toInstant()) ? Value.of(time.toInstant()) : null;
        } catch (DateTimeException notADate) {
            return null;
        }
    }

    static boolean fits(Instant instant) {
        return !instant.isBefore(FIRST) && !instant.isAfter(LAST);
    }

    static Value iso(Instant instant) {
        OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
        int year = time.getYear();
        return Value.of(String.format(Locale.ROOT, year >= 0 && year <= 9999 ? "%04d" : "%+07d", year)
                + AFTER_YEAR.format(time));
    }
}
