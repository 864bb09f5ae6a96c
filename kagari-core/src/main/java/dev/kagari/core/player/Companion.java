package dev.kagari.core.player;

import dev.kagari.core.storage.BackgroundWriter;
import java.io.IOException;

/** Something that is written beside saves, and whose failure does not fail them. */
interface Companion {
    boolean hasWork();

    BackgroundWriter worker();

    String describe(IOException failure);

    void warn(IOException failure);
}
