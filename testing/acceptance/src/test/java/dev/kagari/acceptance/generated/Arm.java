package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Echo;
import java.util.List;

/**
 * An option and what it leads to.
 *
 * @param exit whether it leaves its hub
 * @param value what it stores in its menu's variable; unique in a weave
 * @param hasCounter whether a variable of its own counts how often it was taken
 */
record Arm(int id, boolean sticky, boolean exit, int value, boolean hasCounter, List<Part> body) {
    boolean echoes() {
        return !body.isEmpty() && body.get(0) instanceof Echo;
    }
}
