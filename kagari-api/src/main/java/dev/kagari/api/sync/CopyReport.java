package dev.kagari.api.sync;

import java.util.List;

/**
 * How far a copy has come, counted in stored values: saves, meta and pieces of history.
 *
 * @param copied written, read back and found equal
 * @param present in the target already, or outdated by what is there
 * @param setAside saves that met another in their slot, and are earlier saves in the target
 * @param unreadable the keys of values that could not be read, and were copied as they are
 */
public record CopyReport(int total, int copied, int present, int setAside, List<String> unreadable) {
    public int done() {
        return copied + present;
    }
}
