package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import dev.kagari.json.UntrustedJson;
import java.io.CharArrayReader;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Unpacks {@link LzString}. It measures first, so that a bomb is refused before any of it is in memory. */
final class LzDecoder {
    private final LzBits bits;
    private final TwineBudget budget;
    /** Each entry of the dictionary is a stretch of the text so far. */
    private int[] starts = new int[64];

    private int[] lengths = new int[64];
    private int size;

    private LzDecoder(LzBits bits, TwineBudget budget) {
        this.bits = bits;
        this.budget = budget;
    }

    static char[] unpack(LzBits bits, TwineBudget budget) throws IOException {
        var decoder = new LzDecoder(bits, budget);
        int length = decoder.run(null);
        bits.requireEnd();
        budget.checkRoom(2L * length + 2L * Integer.BYTES * decoder.starts.length);
        budget.unpack(length);
        char[] text = new char[length];
        decoder.run(text);
        return text;
    }

    static Value unpackJson(LzBits bits, TwineBudget budget) throws IOException {
        char[] json = unpack(bits, budget);
        return UntrustedJson.parse(() -> new CharArrayReader(json), 2L * json.length, budget);
    }

    /** Returns the text's length, and fills it in if it is given. */
    private int run(char @Nullable [] text) throws IOException {
        bits.rewind();
        size = LzString.FIRST_ENTRY;
        int end = 0;
        int lastLength = 0;
        for (int code = nextCode(); code != LzString.END; code = nextCode()) {
            if (code < LzString.END) {
                char unit = (char) bits.read(code == LzString.NARROW_CHAR ? 8 : 16);
                if (text != null) {
                    text[end] = unit;
                }
                code = size;
                add(end, 1);
            }
            if (lastLength > 0) {
                add(end - lastLength, lastLength + 1);
            }
            if (code >= size) {
                throw bits.damaged();
            }
            lastLength = lengths[code];
            if (text == null) {
                budget.checkUnpacking((long) end + lastLength);
            } else {
                // Forwards and singly, since the newest entry ends in the first unit of its own copy.
                for (int i = 0; i < lastLength; i++) {
                    text[end + i] = text[starts[code] + i];
                }
            }
            end += lastLength;
        }
        return end;
    }

    private int nextCode() throws IOException {
        return bits.read(LzString.codeWidth(size));
    }

    private void add(int start, int length) throws Limits.Exceeded {
        if (size == starts.length) {
            int more = size + size / 2;
            budget.checkRoom(4L * Integer.BYTES * more);
            starts = Arrays.copyOf(starts, more);
            lengths = Arrays.copyOf(lengths, more);
        }
        starts[size] = start;
        lengths[size++] = length;
    }
}
