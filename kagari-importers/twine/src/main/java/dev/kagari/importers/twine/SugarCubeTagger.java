package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import dev.kagari.json.Limits;
import dev.kagari.json.Losses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Turns values into SugarCube's JSON. The only code that it writes is code that came from a SugarCube save. */
@SuppressWarnings("ReferenceEquality") // What needs no tags is kept, not copied.
final class SugarCubeTagger {
    private final boolean writesCode;
    private final Losses losses;

    /** Writes code only for a save that came from SugarCube: in any other, a look-alike is just data. */
    SugarCubeTagger(boolean writesCode, Losses losses) {
        this.writesCode = writesCode;
        this.losses = losses;
    }

    boolean writesCode() {
        return writesCode;
    }

    static boolean looksLikeTag(List<Value> items) {
        return items.size() == 2
                && items.get(0) instanceof Value.Text first
                && SugarCubeTags.ALL.contains(first.value());
    }

    Value json(Value value, String place, int depth) throws IOException {
        Limits.checkDepth(depth);
        if (value instanceof Value.Text text) {
            return text.value().startsWith(SugarCubeTags.CODE_IN_TEXT) ? defused(text, place) : text;
        } else if (value instanceof Value.Items items) {
            Value.Items json = list(items.values(), place, depth);
            return areSame(json.values(), items.values()) ? items : json;
        } else if (value instanceof Value.Fields fields) {
            var values = new ArrayList<Value>();
            for (Value field : fields.values().values()) {
                values.add(field(field, place, depth + 1));
            }
            return areSame(values, fields.values().values()) ? fields : fields.withValues(values);
        } else if (value instanceof Value.Members members) {
            return Value.items(Value.of(SugarCubeTags.SET), list(List.copyOf(members.values()), place, depth));
        } else if (value instanceof Value.Pairs map) {
            var pairs = new ArrayList<Value>();
            for (Map.Entry<Value, Value> pair : map.values().entrySet()) {
                pairs.add(list(List.of(pair.getKey(), pair.getValue()), place, depth));
            }
            return Value.items(Value.of(SugarCubeTags.MAP), new Value.Items(pairs));

        } else if (value instanceof Value.Opaque) {
            return opaque(value, place, depth);
        }
        Value json = JavaScript.write(value, loss -> losses.add(loss, place));
        return value instanceof Value.Date && json instanceof Value.Text
                ? Value.items(Value.of(SugarCubeTags.DATE), json)
                : json;
    }

    /** A value as a field of an object that is written whole. */
    Value field(Value value, String place, int depth) throws IOException {
        if (writesCode && SugarCubeTags.isUndefined(value)) {
            losses.add("SugarCube drops an undefined field of a new object when it loads", place);
        }
        return json(value, place, depth);
    }

    /** Every list goes through here, a set's members and a map's pairs too, since SugarCube revives them all. */
    private Value.Items list(List<Value> items, String place, int depth) throws IOException {
        var json = new ArrayList<Value>(items.size());
        for (Value item : items) {
            json.add(json(item, place, depth + 1));
        }
        if (looksLikeTag(json)) {
            json.set(0, defused(json.get(0), place));
        }
        return new Value.Items(json);
    }

    private Value defused(Value text, String place) {
        losses.add(
                "Text that SugarCube would take for one of its revive marks is written with a space before it", place);
        return Value.of(" " + text.asText());
    }

    private Value opaque(Value value, String place, int depth) throws IOException {
        Value saved = writesCode ? SugarCubeTags.saved(value) : null;
        SugarCubeTags.Unapplied patched = SugarCubeTags.Unapplied.of(value);
        if (saved instanceof Value.Text) {
            return saved;
        } else if (saved instanceof Value.Items tag && looksLikeTag(tag.values())) {
            return Value.items(tag.values().get(0), json(tag.values().get(1), place, depth + 1));
        } else if (writesCode && !patched.patches().isEmpty()) {
            losses.add(
                    "Changes that only the game can apply are left out, since the moment before them is gone", place);
            return json(patched.base(), place, depth + 1);
        }
        losses.add("An opaque value that did not come from SugarCube is written as null", place);
        return Value.NULL;
    }

    private static boolean areSame(List<Value> ours, Collection<Value> theirs) {
        Iterator<Value> their = theirs.iterator();
        for (Value our : ours) {
            if (our != their.next()) {
                return false;
            }
        }
        return true;
    }
}
