package dev.kagari.importers.narraleaf;

/** The names of what an import keeps of the file as a whole. */
final class EnvelopeKeys {
    /** The file with null for its name and its game. */
    static final String FILE = "file";
    /** By token, each history entry's {@link #POSITION} and {@link #ENTRY}. */
    static final String HISTORY = "history";

    static final String POSITION = "position";
    /** The entry with null for its element and its snapshot. */
    static final String ENTRY = "entry";

    private EnvelopeKeys() {}
}
