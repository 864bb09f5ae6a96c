package dev.kagari.importers.twine;

import dev.kagari.json.UntrustedJson;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The bits of a text that lz-string wrote. */
final class LzBits {
    private static final int BLANK = -1;
    private static final int FOREIGN = -2;
    private static final int UTF16_OFFSET = 32;
    /** Writers fill up the last symbol, and old ones the last sixteen bits. */
    private static final int MOST_SPARE_SYMBOLS = 4;

    private static final String BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int[] BASE64_VALUES =
            IntStream.range(0, 256).map(LzBits::base64Value).toArray();

    private final IntUnaryOperator symbolAt;
    private final int length;
    private final int width;
    private int position;
    private long waiting;
    private int waitingCount;

    private LzBits(IntUnaryOperator symbolAt, int length, int width) {
        this.symbolAt = symbolAt;
        this.length = length;
        this.width = width;
    }

    static LzBits ofBase64(byte[] file) {
        int mark = UntrustedJson.markLength(file);
        return new LzBits(i -> BASE64_VALUES[file[mark + i] & 0xFF], file.length - mark, 6);
    }

    static LzBits ofUtf16(String text) {
        return new LzBits(
                i -> (text.charAt(i) - UTF16_OFFSET) >>> 15 == 0 ? text.charAt(i) - UTF16_OFFSET : FOREIGN,
                text.length(),
                15);
    }

    void rewind() {
        position = 0;
        waiting = 0;
        waitingCount = 0;
    }

    int read(int count) throws IOException {
        while (waitingCount < count) {
            if (position == length) {
                throw new IOException("its compressed text is cut short");
            }
            int symbol = symbolAt.applyAsInt(position++);
            if (symbol == FOREIGN) {
                throw damaged();
            } else if (symbol != BLANK) {
                waiting |= (long) (Integer.reverse(symbol) >>> (Integer.SIZE - width)) << waitingCount;
                waitingCount += width;
            }
        }
        int bits = (int) (waiting & ((1L << count) - 1));
        waiting >>>= count;
        waitingCount -= count;
        return bits;
    }

    /** An end that comes early is damage, or the first of two saves that were pasted together. */
    void requireEnd() throws IOException {
        int spare = 0;
        for (int i = position; i < length; i++) {
            if (symbolAt.applyAsInt(i) != BLANK && ++spare > MOST_SPARE_SYMBOLS) {
                throw new IOException("more follows the end of its compressed text at character " + position);
            }
        }
    }

    IOException damaged() {
        return new IOException("its compressed text is damaged at character " + position);
    }

    private static int base64Value(int character) {
        if (character == '=' || Character.isWhitespace(character)) {
            return BLANK;
        }
        int value = BASE64.indexOf(character);
        return value < 0 ? FOREIGN : value;
    }
}
