package dev.kagari.cli.text;

import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;

/** Escapes each lone surrogate in JSON, which JavaScript's text can hold and UTF-8 cannot. It leaves its output open. */
final class SurrogateEscaper extends Writer {
    private final Writer out;
    private char high;

    SurrogateEscaper(Writer out) {
        this.out = out;
    }

    @Override
    public void write(char[] json, int offset, int length) throws IOException {
        var text = new StringBuilder(length + 1);
        for (int i = offset; i < offset + length; i++) {
            char c = json[i];
            if (high != 0 && Character.isLowSurrogate(c)) {
                text.append(high).append(c);
            } else {
                if (high != 0) {
                    text.append(escaped(high));
                }
                if (!Character.isSurrogate(c)) {
                    text.append(c);
                } else if (Character.isLowSurrogate(c)) {
                    text.append(escaped(c));
                }
            }
            high = Character.isHighSurrogate(c) ? c : 0;
        }
        out.append(text);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    private static String escaped(char surrogate) {
        return "\\u" + HexFormat.of().toHexDigits(surrogate);
    }
}
