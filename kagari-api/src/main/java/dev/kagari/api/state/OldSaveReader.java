package dev.kagari.api.state;

import java.io.IOException;

/** Reads a save file that the game wrote before it used Kagari. */
@FunctionalInterface
public interface OldSaveReader {
    /** Gives the state as version 1 of the game's {@link Schema} has it. */
    Moment read(byte[] file) throws IOException;
}
