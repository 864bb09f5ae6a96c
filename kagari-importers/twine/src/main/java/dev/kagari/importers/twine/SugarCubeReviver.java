package dev.kagari.importers.twine;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Turns SugarCube's JSON into values as its own reviver would, except that code stays opaque. */
@SuppressWarnings("ReferenceEquality") // What has no tags is kept, not copied.
final class SugarCubeReviver {
    private static final int CONTAINER_BYTES = 80;
    private static final int MEMBER_BYTES = 24;
    private static final int OPAQUE_BYTES = 256;

    private final TwineBudget budget;

    SugarCubeReviver(TwineBudget budget) {
        this.budget = budget;
    }

    Value revive(Value json) throws IOException {
        if (json instanceof Value.Items list) {
            List<Value> items = list.values();
            if (items.size() == 2
                    && items.get(0) instanceof Value.Text tag
                    && SugarCubeTags.ALL.contains(tag.value())) {
                return reviveTag(tag.value(), items.get(1));
            }
            List<Value> revived = reviveAll(items);
            return revived == items ? list : new Value.Items(revived);
        } else if (json instanceof Value.Fields object) {
            return reviveObject(object);
        } else if (json instanceof Value.Text text && text.value().startsWith(SugarCubeTags.CODE_IN_TEXT)) {
            budget.hold(OPAQUE_BYTES);
            return SugarCubeTags.codeInText(text);
        }
        return TwineValues.asJavaScript(json);
    }

    /** Returns the same list if nothing in it changes. */
    private List<Value> reviveAll(List<Value> items) throws IOException {
        List<Value> revived = items;
        for (int i = 0; i < items.size(); i++) {
            Value item = revive(items.get(i));
            if (item != items.get(i)) {
                if (revived == items) {
                    budget.hold(CONTAINER_BYTES + 4L * items.size());
                    revived = new ArrayList<>(items);
                }
                budget.hold(MEMBER_BYTES);
                revived.set(i, item);
            }
        }
        return revived;
    }

    private Value reviveObject(Value.Fields object) throws IOException {
        List<Value> values = List.copyOf(object.values().values());
        List<Value> revived = reviveAll(values);
        if (revived == values) {
            return object;
        }
        Value.Fields changed = object.withValues(revived);
        if (revived.stream().noneMatch(SugarCubeTags::isUndefined)) {
            return changed;
        }
        // JSON.parse drops a field that is revived as undefined.
        var defined = new LinkedHashMap<>(changed.values());
        defined.values().removeIf(SugarCubeTags::isUndefined);
        return Value.fields(defined);
    }

    private Value reviveTag(String tag, Value payload) throws IOException {
        if (tag.equals(SugarCubeTags.DATE) && payload instanceof Value.Text iso) {
            try {
                return Value.of(Instant.parse(iso.value()));
            } catch (DateTimeException notADate) {
                return opaque(tag, revive(payload));
            }
        } else if (tag.equals(SugarCubeTags.SET) && payload instanceof Value.Items list) {
            List<Value> members = reviveAll(list.values());
            budget.index(members);
            Value.Members set = Value.members(members);
            // JavaScript tells objects apart that look alike, and a set of values would lose one.
            return set.values().size() == members.size() ? set : opaque(tag, new Value.Items(members));
        } else if (tag.equals(SugarCubeTags.MAP)
                && payload instanceof Value.Items list
                && list.values().stream().allMatch(SugarCubeReviver::isPair)) {
            return reviveMap(list.values());
        }
        return opaque(tag, revive(payload));
    }

    private Value reviveMap(List<Value> pairs) throws IOException {
        var keys = new ArrayList<Value>();
        var values = new ArrayList<Value>();
        for (Value pair : pairs) {
            keys.add(revive(pair.asItems().values().get(0)));
            values.add(revive(pair.asItems().values().get(1)));
        }
        budget.index(keys);
        Value.Pairs map = Value.pairs(keys, values);
        if (map.values().size() == keys.size()) {
            return map;
        }
        budget.hold((long) CONTAINER_BYTES * keys.size());
        return opaque(
                SugarCubeTags.MAP,
                new Value.Items(IntStream.range(0, keys.size())
                        .<Value>mapToObj(i -> Value.items(keys.get(i), values.get(i)))
                        .collect(toImmutableList())));
    }

    private Value opaque(String tag, Value payload) throws Limits.Exceeded {
        budget.hold(OPAQUE_BYTES);
        return SugarCubeTags.tagged(tag, payload);
    }

    private static boolean isPair(Value value) {
        return value instanceof Value.Items pair && pair.values().size() == 2;
    }
}
