package dev.kagari.importers.flash;

import dev.kagari.api.Value;
import java.io.IOException;

/** A reader of one version of the Action Message Format. */
sealed interface Amf permits Amf0, Amf3 {
    /** Reads the name of a variable or field. */
    String name() throws IOException;

    /** Reads a value that is within so many others. */
    Value value(int depth) throws IOException;

    boolean metCycle();
}
