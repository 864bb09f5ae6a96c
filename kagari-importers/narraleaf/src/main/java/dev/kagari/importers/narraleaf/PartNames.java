package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.json.UntrustedValues;
import java.util.Map;

/** The names of a moment's parts, and of what the part {@link #REST} holds. */
final class PartNames {
    static final String ELEMENT = "element/";
    static final String SERVICE = "service/";
    /** A game's fields that are one part each, with that part's name. */
    static final Map<String, String> WHOLE =
            Map.of("stage", "stage", "stackModel", "stack", "asyncStackModels", "asyncStacks");

    /** All else that is needed to write the moment back. */
    static final String REST = "narraleaf";
    /** The game as it was read, with null for each value that a variable or another part holds. */
    static final String OUTLINE = "game";
    /** By namespace and key, the wrappers that cannot be made again from their values alone. */
    static final String WRAPPERS = "wrappers";
    /** How many entries of the imported history lead up to the moment, its own included. */
    static final String LINES = "lines";

    private PartNames() {}

    static long linesOf(Moment moment) {
        return UntrustedValues.field(moment.parts().get(REST), LINES) instanceof Value.Int lines ? lines.value() : 0;
    }
}
