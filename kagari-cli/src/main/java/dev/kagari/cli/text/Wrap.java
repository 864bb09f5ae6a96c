package dev.kagari.cli.text;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.WCWidth;

/** Fits text to a terminal's columns, of which a Chinese character takes two and an accent none. */
public final class Wrap {
    private Wrap() {}

    public static List<String> lines(String text, int columns) {
        var lines = new ArrayList<String>();
        var line = new StringBuilder();
        BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
        breaks.setText(text);
        for (int start = breaks.first(), end = breaks.next();
                end != BreakIterator.DONE;
                start = end, end = breaks.next()) {
            String word = text.substring(start, end);
            if (!line.isEmpty() && width(line + word.stripTrailing()) > columns) {
                lines.add(line.toString().stripTrailing());
                line.setLength(0);
            }
            line.append(word);
        }
        lines.add(line.toString().stripTrailing());
        return lines;
    }

    /** The text cut to one line. */
    public static String clip(String text, int columns) {
        if (width(text) <= columns) {
            return text;
        }
        int end = 0;
        for (int used = 0; used + width(text.codePointAt(end)) < columns; end = text.offsetByCodePoints(end, 1)) {
            used += width(text.codePointAt(end));
        }
        return text.substring(0, end) + "…";
    }

    private static int width(String text) {
        return text.codePoints().map(Wrap::width).sum();
    }

    private static int width(int codePoint) {
        return Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
