package dev.kagari.core.store;

import dev.kagari.core.io.Worker;
import java.io.IOException;

/** Something that is written beside saves, and whose failure does not fail them. */
interface Companion {
    boolean hasWork();

    Worker worker();

    String describe(IOException failure);

    void warn(IOException failure);
}
