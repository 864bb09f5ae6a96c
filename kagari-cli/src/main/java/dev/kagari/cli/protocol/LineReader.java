package dev.kagari.cli.protocol;

import dev.kagari.json.Limits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;

/** Input as one line after another, each read as a stream, so that a huge one is never held whole. */
final class LineReader extends Reader {
    private final Reader in;
    private final char[] buffer = new char[8192];
    private int position;
    private int end;
    private boolean afterReturn;
    private boolean inLine;
    private long length;

    LineReader(Reader in) {
        this.in = in;
    }

    /** Passes over the rest of this line, and says whether another begins. */
    boolean next() throws IOException {
        while (inLine) {
            take();
        }
        if (afterReturn && fill() && buffer[position] == '\n') {
            position++;
        }
        afterReturn = false;
        length = 0;
        inLine = fill();
        return inLine;
    }

    /** The line's first word, past any blanks and byte-order mark. The one blank after it is dropped. */
    String word() throws IOException {
        var word = new StringBuilder();
        for (int c = take(); c >= 0 && word.length() < 40; c = take()) {
            if (c > ' ' && c != '\uFEFF') {
                word.append((char) c);
            } else if (!word.isEmpty()) {
                break;
            }
        }
        return word.toString();
    }

    String rest() throws IOException {
        var rest = new StringWriter();
        transferTo(rest);
        return rest.toString();
    }

    @Override
    public int read(char[] into, int offset, int most) throws IOException {
        int count = 0;
        for (int c; count < most && (c = take()) >= 0; count++) {
            into[offset + count] = (char) c;
        }
        length += count;
        if (length > Limits.BYTES) {
            throw new IllegalArgumentException("The line is longer than " + (Limits.BYTES >> 20) + " MiB. Send less.");
        }
        return count == 0 && most > 0 ? -1 : count;
    }

    /** A parser closes its line, not the input. */
    @Override
    public void close() {}

    private int take() throws IOException {
        inLine = inLine && fill();
        if (!inLine) {
            return -1;
        }
        char c = buffer[position++];
        afterReturn = c == '\r';
        inLine = c != '\r' && c != '\n';
        return inLine ? c : -1;
    }

    private boolean fill() throws IOException {
        if (position == end) {
            position = 0;
            end = Math.max(0, in.read(buffer));
        }
        return position < end;
    }
}
