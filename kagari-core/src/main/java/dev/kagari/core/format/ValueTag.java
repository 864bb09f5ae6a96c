package dev.kagari.core.format;

/** The byte that begins a value in binary. See docs/save-format.md. */
final class ValueTag {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INT = 3;
    static final int REAL = 4;
    static final int TEXT = 5;
    static final int ITEMS = 6;
    static final int SHAPED_FIELDS = 7;
    static final int FIELDS = 8;
    static final int MEMBERS = 9;
    static final int PAIRS = 10;
    static final int BIG = 11;
    static final int DATE = 12;
    static final int OPAQUE = 13;
    /** A real that a float holds exactly. */
    static final int SHORT_REAL = 14;

    private ValueTag() {}
}
