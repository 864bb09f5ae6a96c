package dev.kagari.engines.ink;

import static java.util.stream.Collectors.joining;

import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.InkListItem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Map;

/** How ink turns values into text. docs/ink.md specifies it. */
final class ValueText {
    static final Comparator<Map.Entry<InkListItem, Integer>> ITEM_ORDER =
            Map.Entry.<InkListItem, Integer>comparingByValue()
                    .thenComparing(item -> item.getKey().getOriginName(), String.CASE_INSENSITIVE_ORDER)
                    .thenComparing(item -> item.getKey().getFullName());

    private static final int LEAST_PLAIN_EXPONENT = -6;
    private static final int GREATEST_PLAIN_EXPONENT = 20;

    private ValueText() {}

    /** The fewest digits that read back as the same real. Java 17's own text sometimes has more. */
    static String of(float real) {
        if (!Float.isFinite(real)) {
            return Float.toString(real);
        }
        var exact = new BigDecimal(real);
        BigDecimal shortest;
        int digits = 0;
        do {
            shortest = exact.round(new MathContext(++digits, RoundingMode.HALF_EVEN));
        } while (Float.parseFloat(shortest.toString()) != real);
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT) {
            return shortest.toPlainString();
        }
        return shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "E-" : "E+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    static String of(InkList list) {
        return list.entrySet().stream()
                .sorted(ITEM_ORDER)
                .map(item -> item.getKey().getItemName())
                .collect(joining(", "));
    }
}
