package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Applies SugarCube's patches. Whatever a patch does not change stays the same object. */
final class SugarCubePatcher {
    static final Value DELETE = Value.of(0);
    static final Value SPLICE = Value.of(1);
    static final Value SET = Value.of(2);
    private static final Value SET_DATE = Value.of(3);

    private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,9}");
    private static final int VARIABLE_BYTES = 48;
    private static final int CHANGE_BYTES = 192;
    private static final int CONTAINER_BYTES = 80;
    private static final int ITEM_BYTES = 4;
    private static final int NAME_BYTES = 32;

    /** A patch is for a value of another shape. */
    private static final class Misfit extends IOException {
        private static final long serialVersionUID = 1L;

        Misfit(String message) {
            super(message);
        }
    }

    private final TwineBudget budget;

    SugarCubePatcher(TwineBudget budget) {
        this.budget = budget;
    }

    Moment whole(Value moment) throws IOException {
        Variables variables = replace(Variables.EMPTY, UntrustedValues.field(moment, "variables"));
        Value.Fields rest = TwineValues.without(moment.asFields(), "title", "variables");
        TwineValues.checkDepth(rest, 0);
        return new Moment(titleOf(UntrustedValues.field(moment, "title")), variables, partsOf(rest));
    }

    Moment next(Moment before, Value patch) throws IOException {
        if (patch instanceof Value.Null) {
            return before;
        }
        if (!(patch instanceof Value.Fields changes)) {
            throw new IOException("the patch is not an object");
        }
        Value title = changes.values().get("title");
        Value variables = changes.values().get("variables");
        Value.Fields rest = TwineValues.without(changes, "title", "variables");
        Value.Fields restBefore = before.parts()
                .getOrDefault(SugarCubeSave.PART, Value.Fields.EMPTY)
                .asFields();
        return new Moment(
                title == null ? before.title() : titleOf(change("title", null, title, 0)),
                variables == null ? before.variables() : patchVariables(before.variables(), variables),
                rest.values().isEmpty() ? before.parts() : partsOf(patchObject(restBefore, rest, 0)));
    }

    private static String titleOf(@Nullable Value title) throws IOException {
        if (title instanceof Value.Text text) {
            return text.value();
        }
        throw new IOException("the title is missing or is not text");
    }

    private static Variables partsOf(Value.Fields rest) {
        return rest.values().isEmpty() ? Variables.EMPTY : Variables.EMPTY.with(SugarCubeSave.PART, rest);
    }

    private Variables patchVariables(Variables before, Value patch) throws IOException {
        if (!(patch instanceof Value.Fields changes)) {
            return replace(before, change("variables", null, patch, -1));
        }
        budget.hold((long) CHANGE_BYTES * changes.values().size());
        Variables after = before;
        for (Map.Entry<String, Value> entry : changes.values().entrySet()) {
            String name = entry.getKey();
            Value value = change(name, before.get(name), entry.getValue(), 0);
            after = value == null ? after.without(name) : after.with(name, value);
        }
        return after;
    }

    @SuppressWarnings("ReferenceEquality")
    private Variables replace(Variables before, @Nullable Value all) throws IOException {
        if (!(all instanceof Value.Fields fields)) {
            throw new IOException("the variables are missing or are not an object");
        }
        Variables after = before;
        for (String name : before.keySet()) {
            after = fields.values().containsKey(name) ? after : after.without(name);
        }
        for (Map.Entry<String, Value> entry : fields.values().entrySet()) {
            Value old = before.get(entry.getKey());
            if (TwineValues.reuse(old, entry.getValue()) != old) {
                budget.hold(old == null ? VARIABLE_BYTES : CHANGE_BYTES);
                TwineValues.checkDepth(entry.getValue(), 0);
                after = after.with(entry.getKey(), entry.getValue());
            }
        }
        return after;
    }

    /** What a key holds after one operation, or null if it is deleted. */
    private @Nullable Value change(String key, @Nullable Value before, Value operation, int depth) throws IOException {
        if (operation.equals(DELETE)) {
            return null;
        } else if (operation instanceof Value.Fields inside) {
            return patchInside(key, before, inside, depth);
        } else if (operation instanceof Value.Items list && list.values().size() == 2) {
            Value argument = list.values().get(1);
            if (list.values().get(0).equals(SET)) {
                TwineValues.checkDepth(argument, depth);
                return TwineValues.reuse(before, argument);
            } else if (list.values().get(0).equals(SET_DATE) && argument instanceof Value.Int millis) {
                return Value.of(Instant.ofEpochMilli(millis.value()));
            }
        } else if (isSplice(operation)) {
            throw new Misfit("a patch cuts items out of something that is not a list");
        }
        throw new IOException("the patch of " + UntrustedValues.quote(key) + " is of no known kind");
    }

    private Value patchInside(String key, @Nullable Value before, Value.Fields patch, int depth) throws IOException {
        Limits.checkDepth(depth);
        if (before instanceof Value.Fields object) {
            return patchObject(object, patch, depth);
        } else if (before instanceof Value.Items list) {
            return patchList(list, patch, depth);
        } else if (!(before instanceof Value.Opaque) || SugarCubeTags.isUndefined(before)) {
            throw new Misfit("a patch reaches into " + UntrustedValues.quote(key) + ", which is no object or list");
        }
        SugarCubeTags.Instance instance = SugarCubeTags.Instance.of(before);
        if (instance == null) {
            return unapplied(before, patch, depth);
        }
        try {
            return instance.with(patchInside(key, instance.data(), patch, depth + SugarCubeTags.DATA_DEPTH));
        } catch (Misfit dataIsUnlikeTheInstance) {
            return unapplied(before, patch, depth);
        }
    }

    private Value.Fields patchObject(Value.Fields before, Value.Fields patch, int depth) throws IOException {
        Map<String, Value> old = before.values();
        boolean sameNames = patch.values().entrySet().stream()
                .allMatch(entry ->
                        old.containsKey(entry.getKey()) && !entry.getValue().equals(DELETE));
        budget.copy(CONTAINER_BYTES + (long) (sameNames ? ITEM_BYTES : NAME_BYTES) * old.size());
        var changed = new LinkedHashMap<String, Value>();
        var deleted = new HashSet<String>();
        for (Map.Entry<String, Value> entry : patch.values().entrySet()) {
            Value value = change(entry.getKey(), old.get(entry.getKey()), entry.getValue(), depth + 1);
            if (value == null) {
                deleted.add(entry.getKey());
            } else {
                changed.put(entry.getKey(), value);
            }
        }
        if (sameNames) {
            var values = new ArrayList<Value>(old.size());
            old.forEach((name, value) -> values.add(changed.getOrDefault(name, value)));
            return TwineValues.reuse(before, before.withValues(values)).asFields();
        }
        var after = new LinkedHashMap<>(old);
        after.putAll(changed);
        deleted.forEach(after::remove);
        return Value.fields(after);
    }

    private Value patchList(Value.Items before, Value.Fields patch, int depth) throws IOException {
        // JavaScript visits the indexes first, in whatever order they were written.
        var byIndex = new TreeMap<Long, Value>();
        var splices = new ArrayList<List<Value>>();
        for (Map.Entry<String, Value> entry : patch.values().entrySet()) {
            if (isSplice(entry.getValue())) {
                splices.add(entry.getValue().asItems().values());
            } else if (INDEX.matcher(entry.getKey()).matches()) {
                byIndex.put(Long.parseLong(entry.getKey()), entry.getValue());
            } else {
                return unapplied(before, patch, depth);
            }
        }
        long longest = Math.max(before.values().size(), byIndex.isEmpty() ? 0 : byIndex.lastKey() + 1);
        budget.copy(CONTAINER_BYTES + ITEM_BYTES * longest * Math.max(1, splices.size()));
        var items = new ArrayList<>(before.values());
        for (Map.Entry<Long, Value> entry : byIndex.entrySet()) {
            int index = entry.getKey().intValue();
            Value old = index < items.size() ? items.get(index) : null;
            Value item = change(Integer.toString(index), old, entry.getValue(), depth + 1);
            while (item != null && items.size() < index) {
                items.add(hole(depth + 1));
            }
            if (old != null) {
                items.set(index, item == null ? hole(depth + 1) : item);
            } else if (item != null) {
                items.add(item);
            }
        }
        for (List<Value> splice : splices) {
            if (!(splice.get(1) instanceof Value.Int first
                    && splice.get(2) instanceof Value.Int last
                    && 0 <= first.value()
                    && first.value() <= last.value()
                    && last.value() < items.size())) {
                throw new Misfit("a patch cuts items that a list of " + items.size() + " does not have");
            }
            items.subList(first.asInt(), last.asInt() + 1).clear();
        }
        return TwineValues.reuse(before, new Value.Items(items));
    }

    private Value hole(int depth) throws Limits.Exceeded {
        budget.visit(SugarCubeTags.UNDEFINED);
        TwineValues.checkDepth(SugarCubeTags.UNDEFINED, depth);
        return SugarCubeTags.UNDEFINED;
    }

    private Value unapplied(Value before, Value.Fields patch, int depth) throws Limits.Exceeded {
        SugarCubeTags.Unapplied earlier = SugarCubeTags.Unapplied.of(before);
        budget.copy(CHANGE_BYTES + (long) ITEM_BYTES * earlier.patches().size());
        Value after = earlier.plus(patch);
        if (earlier.patches().isEmpty()) {
            budget.visit(after);
            TwineValues.checkDepth(after, depth);
        } else {
            TwineValues.checkDepth(patch, depth + 3);
        }
        return after;
    }

    private static boolean isSplice(Value operation) {
        return operation instanceof Value.Items list
                && list.values().size() == 3
                && list.values().get(0).equals(SPLICE);
    }
}
