package dev.kagari.importers.narraleaf;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import dev.kagari.json.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns a value into NarraLeaf's JSON, and tells of all that it cannot hold. */
final class Wrapper {

    private final Consumer<String> losses;
    private final List<Value> path = new ArrayList<>();
    private final List<Value> dates = new ArrayList<>();
    private final List<Value> undefineds = new ArrayList<>();

    private Wrapper(Consumer<String> losses) {
        this.losses = losses;
    }

    /** A value of a namespace. */
    static Value.Fields wrap(Value value, Consumer<String> losses) throws Limits.Exceeded {
        if (Unwrapper.wrapperOf(value) instanceof Value.Fields kept) {
            return plain(kept, losses).asFields();
        } else if (value.equals(Unwrapper.UNDEFINED)) {
            return Value.Fields.EMPTY.with("type", Value.of("any"));
        }
        var wrapper = new Wrapper(losses);
        boolean date = value instanceof Value.Date instant && JavaScript.isDate(instant.value());
        var fields = new LinkedHashMap<String, Value>();
        fields.put("type", Value.of(date ? "date" : "any"));
        fields.put("data", wrapper.json(value));
        if (!date && !wrapper.dates.isEmpty()) {
            fields.put("dates", new Value.Items(wrapper.dates));
        }
        if (!wrapper.undefineds.isEmpty()) {
            fields.put("undefineds", new Value.Items(wrapper.undefineds));
        }
        return Value.fields(fields);
    }

    /** A value outside the store, where there is only JSON. */
    static Value plain(Value value, Consumer<String> losses) throws Limits.Exceeded {
        var wrapper = new Wrapper(losses);
        Value json = wrapper.json(value);
        if (!wrapper.dates.isEmpty() || !wrapper.undefineds.isEmpty()) {
            losses.accept("Outside the store, a date is written as text and undefined as null");
        }
        return json;
    }

    private Value json(Value value) throws Limits.Exceeded {
        Limits.checkDepth(path.size());
        if (value instanceof Value.Fields object) {
            var values = new ArrayList<Value>();
            for (Map.Entry<String, Value> field : object.values().entrySet()) {
                values.add(below(Value.of(field.getKey()), field.getValue()));
            }
            return SharedValues.areSame(values, object.values().values()) ? object : object.withValues(values);
        } else if (value instanceof Value.Items list) {
            var items = new ArrayList<Value>();
            for (Value item : list.values()) {
                items.add(below(Value.of(items.size()), item));
            }
            return SharedValues.areSame(items, list.values()) ? list : new Value.Items(items);
        } else if (value instanceof Value.Members set) {
            losses.accept("A set is written as a list");
            return json(new Value.Items(List.copyOf(set.values())));
        } else if (value instanceof Value.Pairs map) {
            losses.accept("A map is written as a list of pairs");
            return json(new Value.Items(map.values().entrySet().stream()
                    .<Value>map(pair -> Value.items(pair.getKey(), pair.getValue()))
                    .collect(toImmutableList())));

        } else if (value.equals(Unwrapper.UNDEFINED)) {
            undefineds.add(new Value.Items(path));
            return Value.NULL;
        } else if (value instanceof Value.Opaque) {
            losses.accept("An opaque value that NarraLeaf cannot hold there is written as null");
            return Value.NULL;
        } else if (value instanceof Value.Date date && JavaScript.isDate(date.value())) {
            dates.add(new Value.Items(path));
        }
        return JavaScript.write(value, losses);
    }

    private Value below(Value step, Value value) throws Limits.Exceeded {
        path.add(step);
        Value json = json(value);
        path.remove(path.size() - 1);
        return json;
    }
}
