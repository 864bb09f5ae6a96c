package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a Harlowe turn holds for one variable. */
final class HarloweValues {
    private static final int COLLECTION_BYTES = 80;
    private static final int OPAQUE_BYTES = 256;

    private final HarloweEncoding encoding;
    private final TwineBudget budget;

    HarloweValues(HarloweEncoding encoding, TwineBudget budget) {
        this.encoding = encoding;
        this.budget = budget;
    }

    /** The variable's new value, or null if it is deleted. */
    @Nullable
    Value read(Value saved, @Nullable Value before) throws IOException {
        if (encoding == HarloweEncoding.SOURCE && saved instanceof Value.Null) {
            return null;
        } else if (UntrustedValues.field(saved, "via") instanceof Value.Text via) {
            Value built = HarloweSource.read(via.value(), before, budget);
            return built == null ? unresolved(before, via) : checked(built);
        } else if (encoding == HarloweEncoding.SOURCE && saved instanceof Value.Text source) {
            Value value = HarloweSource.read(source.value(), null, budget);
            return checked(value == null ? opaque("source", source, budget) : value);
        }
        return checked(fromJson(saved));
    }

    static Value.Opaque opaque(String name, Value value, TwineBudget budget) throws Limits.Exceeded {
        budget.hold(OPAQUE_BYTES);
        return new Value.Opaque(Value.Fields.EMPTY
                .with("engine", Value.of(HarloweImporter.NAME))
                .with(name, value));
    }

    static Value dataset(List<Value> members, TwineBudget budget) throws Limits.Exceeded {
        budget.index(members);
        return Value.members(members);
    }

    static Value datamap(List<Value> keys, List<Value> values, TwineBudget budget) throws Limits.Exceeded {
        budget.index(keys);
        return Value.pairs(keys, values);
    }

    private static Value checked(Value value) throws Limits.Exceeded {
        TwineValues.checkDepth(value, 0);
        return value;
    }

    /** The last value that was saved whole, and each {@code via} since: a list, as nesting would soon be too deep. */
    private Value unresolved(@Nullable Value before, Value via) throws Limits.Exceeded {
        if (before instanceof Value.Opaque opaque
                && UntrustedValues.field(opaque.description(), "via") instanceof Value.Items steps) {
            budget.copy(OPAQUE_BYTES + 4L * steps.values().size());
            return new Value.Opaque(opaque.description().asFields().with("via", steps.plus(via)));
        }
        Value base = before == null ? Value.NULL : before;
        budget.visit(base);
        return checked(new Value.Opaque(
                opaque("base", base, budget).description().asFields().with("via", Value.items(via))));
    }

    private Value fromJson(Value json) throws IOException {
        if (json instanceof Value.Items items) {
            return new Value.Items(fromJson(items.values()));
        } else if (!(json instanceof Value.Fields)) {
            return TwineValues.asJavaScript(json);
        } else if (UntrustedValues.field(json, "(dataset:)") instanceof Value.Items members) {
            return dataset(fromJson(members.values()), budget);
        } else if (UntrustedValues.field(json, "(datamap:)") instanceof Value.Items pairs) {
            var keys = new ArrayList<Value>();
            var values = new ArrayList<Value>();
            for (Value entry : pairs.values()) {
                if (!(entry instanceof Value.Items pair) || pair.values().size() != 2) {
                    throw new IOException("a datamap has an entry that is not a pair");
                }
                keys.add(fromJson(pair.values().get(0)));
                values.add(fromJson(pair.values().get(1)));
            }
            return datamap(keys, values, budget);
        }
        // Above all an "at", which points into a passage of the story.
        return opaque("saved", json, budget);
    }

    private List<Value> fromJson(List<Value> items) throws IOException {
        budget.hold(COLLECTION_BYTES + 8L * items.size());
        var values = new ArrayList<Value>(items.size());
        for (Value item : items) {
            values.add(fromJson(item));
        }
        return values;
    }
}
