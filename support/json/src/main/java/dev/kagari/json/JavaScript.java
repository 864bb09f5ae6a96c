package dev.kagari.json;

import dev.kagari.api.Value;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Numbers and dates as JavaScript holds them, and ActionScript too. */
public final class JavaScript {
    private static final long LARGEST_EXACT = 1L << 53;
    private static final Instant LAST_DATE = Instant.ofEpochMilli(8_640_000_000_000_000L);
    private static final Instant FIRST_DATE = Instant.ofEpochMilli(-LAST_DATE.toEpochMilli());
    private static final DateTimeFormatter AFTER_YEAR =
            DateTimeFormatter.ofPattern("-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

    private JavaScript() {}

    /** Whether it is a whole number of up to 2^53. */
    public static boolean isInteger(double number) {
        return number == Math.rint(number) && Math.abs(number) <= (double) LARGEST_EXACT;
    }

    public static boolean isDate(Instant instant) {
        return !instant.isBefore(FIRST_DATE) && !instant.isAfter(LAST_DATE);
    }

    public static Value number(double number) {
        return isInteger(number) ? Value.of((long) number) : Value.of(number);
    }

    /** A JSON number as JavaScript reads it, or null if it is too large. Any other value is returned as it is. */
    public static @Nullable Value read(Value json) {
        if (isRounded(json)) {
            double rounded = json instanceof Value.Big big ? big.value().doubleValue() : json.asDouble();
            return Double.isFinite(rounded) ? number(rounded) : null;
        }
        return json instanceof Value.Real real && isInteger(real.value()) ? number(real.value()) : json;
    }

    /** A number or a date as JavaScript's JSON, in which a date is text. Any other value is returned as it is. */
    public static Value write(Value scalar, Consumer<String> losses) {
        if (scalar instanceof Value.Date date) {
            return write(date.value(), losses);
        } else if (read(scalar) == null || (scalar instanceof Value.Real real && !Double.isFinite(real.value()))) {
            losses.accept("A number that is not finite in JavaScript is written as null");
            return Value.NULL;
        } else if (isRounded(scalar)) {
            losses.accept("JavaScript will round an integer beyond 2^53");
        }
        return scalar;
    }

    private static Value write(Instant instant, Consumer<String> losses) {
        if (!isDate(instant)) {
            losses.accept("A date beyond JavaScript's range is written as null");
            return Value.NULL;
        } else if (!instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
            losses.accept("A date is cut to whole milliseconds");
        }
        OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
        int year = time.getYear();
        return Value.of(String.format(Locale.ROOT, year >= 0 && year <= 9999 ? "%04d" : "%+07d", year)
                + AFTER_YEAR.format(time));
    }

    private static boolean isRounded(Value value) {
        return value instanceof Value.Big
                || (value instanceof Value.Int whole
                        && (whole.value() > LARGEST_EXACT || whole.value() < -LARGEST_EXACT));
    }
}
