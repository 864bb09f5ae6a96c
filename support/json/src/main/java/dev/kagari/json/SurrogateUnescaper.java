package dev.kagari.json;

import dev.kagari.api.backport.Hex;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;

/** Turns escaped surrogates into themselves. Jackson refuses an escaped lone one in a name, though it writes them. */
final class SurrogateUnescaper extends Reader {
    private static final int ESCAPE = 6;

    private final Reader in;
    private final char[] buffer = new char[2048];
    private int position;
    private int end;
    private boolean afterBackslash;

    SurrogateUnescaper(Reader in) {
        this.in = in;
    }

    @Override
    public int read(char[] into, int offset, int most) throws IOException {
        int count = 0;
        while (count < most && (position < end || has(1))) {
            char c = buffer[position];
            boolean beginsEscape = c == '\\' && !afterBackslash;
            char surrogate = beginsEscape && has(ESCAPE) ? escapedSurrogate() : 0;
            into[offset + count++] = surrogate == 0 ? c : surrogate;
            position += surrogate == 0 ? 1 : ESCAPE;
            afterBackslash = beginsEscape && surrogate == 0;
        }
        return count == 0 && most > 0 ? -1 : count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private char escapedSurrogate() {
        CharBuffer digits = CharBuffer.wrap(buffer, position + 2, ESCAPE - 2);
        if (buffer[position + 1] != 'u'
                || !digits.chars().allMatch(digit -> digit < 128 && Character.digit(digit, 16) >= 0)) {
            return 0;
        }
        char c = (char) Hex.parse(digits.toString());
        return Character.isSurrogate(c) ? c : 0;
    }

    private boolean has(int chars) throws IOException {
        while (end - position < chars) {
            System.arraycopy(buffer, position, buffer, 0, end - position);
            end -= position;
            position = 0;
            int read = in.read(buffer, end, buffer.length - end);
            if (read < 0) {
                return false;
            }
            end += read;
        }
        return true;
    }
}
