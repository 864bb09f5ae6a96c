package dev.kagari.importers.twine;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.IntConsumer;

/** Packs text as {@link LzString}. */
final class LzEncoder {
    private static final int NONE = 0;

    private final int symbolWidth;
    private final IntConsumer symbols;
    private int symbol;
    private int symbolBits;

    // An entry is an earlier one and a unit more. Arrays, because a large save has millions.
    private int[] prefixes = new int[64];
    private char[] units = new char[64];
    private int[] table = new int[128];
    private int size = LzString.FIRST_ENTRY;
    /** The reader's dictionary, which lags behind this one. */
    private int readerSize = LzString.FIRST_ENTRY;

    private LzEncoder(int symbolWidth, IntConsumer symbols) {
        this.symbolWidth = symbolWidth;
        this.symbols = symbols;
    }

    /**
     * Fills up to sixteen bits, as lz-string 1.3 does. SugarCube has that version up to 2.36, and it drops an incomplete
     * last unit, which can hold the end mark. Later versions read either form.
     */
    static byte[] toBase64(String text) {
        var bytes = new ByteArrayOutputStream();
        pack(text, Character.SIZE, unit -> {
            bytes.write(unit >> Byte.SIZE);
            bytes.write(unit);
        });
        return Base64.getEncoder().encode(bytes.toByteArray());
    }

    static void pack(String text, int symbolWidth, IntConsumer symbols) {
        new LzEncoder(symbolWidth, symbols).encode(text);
    }

    private void encode(String text) {
        int phrase = NONE;
        boolean unseen = false;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            int longer = phrase == NONE ? NONE : table[slotOf(phrase, unit)];
            if (longer != NONE) {
                phrase = longer;
                continue;
            }
            if (phrase != NONE) {
                writePhrase(phrase, unseen);
            }
            int single = table[slotOf(NONE, unit)];
            unseen = single == NONE;
            single = unseen ? add(NONE, unit) : single;
            if (phrase != NONE) {
                add(phrase, unit);
            }
            phrase = single;
        }
        if (phrase != NONE) {
            writePhrase(phrase, unseen);
        }
        write(LzString.END, LzString.codeWidth(readerSize));
        write(0, symbolWidth - symbolBits);
    }

    private void writePhrase(int phrase, boolean unseen) {
        int width = LzString.codeWidth(readerSize);
        readerSize += readerSize == LzString.FIRST_ENTRY ? 0 : 1;
        if (unseen) {
            boolean narrow = units[phrase] <= 0xFF;
            write(narrow ? LzString.NARROW_CHAR : LzString.WIDE_CHAR, width);
            write(units[phrase], narrow ? 8 : 16);
            readerSize++;
        } else {
            write(phrase, width);
        }
    }

    private void write(int bits, int count) {
        for (int i = 0; i < count; i++) {
            symbol = (symbol << 1) | ((bits >>> i) & 1);
            if (++symbolBits == symbolWidth) {
                symbols.accept(symbol);
                symbol = 0;
                symbolBits = 0;
            }
        }
    }

    private int add(int prefix, char unit) {
        if (size == prefixes.length) {
            prefixes = Arrays.copyOf(prefixes, 2 * size);
            units = Arrays.copyOf(units, 2 * size);
            table = new int[4 * size];
            for (int entry = LzString.FIRST_ENTRY; entry < size; entry++) {
                table[slotOf(prefixes[entry], units[entry])] = entry;
            }
        }
        prefixes[size] = prefix;
        units[size] = unit;
        table[slotOf(prefix, unit)] = size;
        return size++;
    }

    private int slotOf(int prefix, char unit) {
        int mask = table.length - 1;
        int slot = (int) (((((long) prefix << 16) | unit) * 0x9E3779B97F4A7C15L) >>> 36) & mask;
        while (table[slot] != NONE && (prefixes[table[slot]] != prefix || units[table[slot]] != unit)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
