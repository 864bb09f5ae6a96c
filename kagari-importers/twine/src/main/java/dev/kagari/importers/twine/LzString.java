package dev.kagari.importers.twine;

/**
 * The lz-string format: LZW over UTF-16 units. A code has as many bits as the size of the reader's dictionary, lowest
 * first, and the bits fill each symbol of the text from the top.
 */
final class LzString {
    static final int NARROW_CHAR = 0;
    static final int WIDE_CHAR = 1;
    static final int END = 2;
    static final int FIRST_ENTRY = 3;

    private LzString() {}

    static int codeWidth(int dictionarySize) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(dictionarySize);
    }
}
