package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Adds up the turns of a Harlowe save, each of which holds only what changed. */
final class HarloweTurns {
    /** The part for what a turn holds besides variables, such as its seed. */
    private static final String PART = "harlowe";

    private static final int TURN_BYTES = 512;
    private static final int CHANGE_BYTES = 192;

    private final HarloweValues values;
    private final TwineBudget budget;

    private HarloweTurns(HarloweValues values, TwineBudget budget) {
        this.values = values;
        this.budget = budget;
    }

    static List<Moment> read(Value json, TwineBudget budget, Consumer<String> notes) throws IOException {
        if (!(json instanceof Value.Items turns) || turns.values().isEmpty()) {
            throw new IOException("it is not a list of turns");
        }
        budget.copy((long) TURN_BYTES * turns.values().size());
        var reader = new HarloweTurns(new HarloweValues(HarloweEncoding.of(turns.values(), notes), budget), budget);
        var moments = new ArrayList<Moment>();
        Moment moment = Moment.EMPTY;
        for (Value turn : turns.values()) {
            moment = reader.next(moment, turn, "turn " + (moments.size() + 1));
            moments.add(moment);
        }
        return moments;
    }

    static boolean isVariable(String name) {
        return !name.startsWith("TwineScript_");
    }

    private Moment next(Moment before, Value turn, String place) throws IOException {
        if (turn instanceof Value.Text passage) {
            return new Moment(passage.value(), before.variables(), Variables.EMPTY);
        }
        if (!(UntrustedValues.field(turn, "passage") instanceof Value.Text passage)) {
            throw new IOException(place + " has no passage");
        }
        if (!(turn.asFields().values().getOrDefault("variables", Value.Fields.EMPTY) instanceof Value.Fields changes)) {
            throw new IOException("the variables of " + place + " are not an object");
        }
        var rest = new LinkedHashMap<>(
                TwineValues.without(turn.asFields(), "passage", "variables").values());
        Variables variables = before.variables();
        for (Map.Entry<String, Value> change : changes.values().entrySet()) {
            String name = change.getKey();
            try {
                budget.hold(CHANGE_BYTES);
                if (isVariable(name)) {
                    Value old = variables.get(name);
                    Value value = values.read(change.getValue(), old);
                    variables = value == null
                            ? variables.without(name)
                            : variables.with(name, TwineValues.reuse(old, value));
                } else {
                    rest.put(name, change.getValue());
                }
            } catch (IOException e) {
                throw FoundSaves.within(UntrustedValues.quote(name) + " of " + place, e);
            }
        }
        return new Moment(
                passage.value(),
                variables,
                rest.isEmpty() ? Variables.EMPTY : Variables.EMPTY.with(PART, Value.fields(rest)));
    }
}
