package dev.kagari.web.visit;

import java.io.Closeable;
import java.io.IOException;

/** What one tab is doing: playing, or previewing. Its methods are called one at a time. */
public interface TabSession extends Closeable {
    /** Carries out a command of the page, and returns a record for the reply. */
    Object handle(Message command) throws IOException;

    /** What the page is to show of a command that has failed. */
    default String describe(Exception failure) {
        return String.valueOf(failure.getMessage());
    }

    /** The page has gone, and may come back. */
    default void pageLeft() {}
}
