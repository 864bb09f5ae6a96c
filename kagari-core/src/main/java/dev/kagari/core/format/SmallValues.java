package dev.kagari.core.format;

import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.Map;

/** Checks values that are stored later and beside others, so that one which could not be stored is refused at once. */
public final class SmallValues {
    private static final int MOST_BYTES = 64 << 10;

    private SmallValues() {}

    /** {@code what} begins the sentence of the {@link IllegalArgumentException}. */
    public static void require(String what, Map<String, Value> values) {
        try {
            if (ValueJson.TAGGED.toBytes(Value.fields(values)).length > MOST_BYTES) {
                throw new IOException("it is larger than " + (MOST_BYTES >> 10) + " KiB");
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    what + " cannot be stored: " + e.getMessage() + ". Keep such data in the game's state.", e);
        }
    }
}
