package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a history as SugarCube's patches. Setting all variables in each would be simpler, but far larger, and only a
 * patch can give a field the value {@code undefined}.
 */
@SuppressWarnings("ReferenceEquality") // Moments share what did not change.
final class SugarCubeDiffer {
    private final SugarCubeTagger tagger;

    SugarCubeDiffer(SugarCubeTagger tagger) {
        this.tagger = tagger;
    }

    Value delta(List<Moment> moments) throws IOException {
        var delta = new ArrayList<Value>();
        Moment before = moments.get(0);
        Value.Fields rest = restOf(before, Value.Fields.EMPTY);
        var variables = new LinkedHashMap<String, Value>();
        for (Map.Entry<String, Value> variable : before.variables().entrySet()) {
            variables.put(
                    variable.getKey(), tagger.field(variable.getValue(), UntrustedValues.quote(variable.getKey()), 0));
        }
        delta.add(tagger.json(rest, "a title", 0).asFields().with("variables", Value.fields(variables)));
        for (Moment after : moments.subList(1, moments.size())) {
            Value.Fields restAfter = restOf(after, rest);
            Map<String, Value> patch = ofObject(rest, restAfter, "a title", 0);
            Map<String, Value> changes = ofVariables(before.variables(), after.variables());
            if (!changes.isEmpty()) {
                patch.put("variables", Value.fields(changes));
            }
            delta.add(patch.isEmpty() ? Value.NULL : Value.fields(patch));
            before = after;
            rest = restAfter;
        }
        return new Value.Items(delta);
    }

    /** All but the variables. A moment that was built afresh keeps the last {@code pull}, which a seeded game needs. */
    private static Value.Fields restOf(Moment moment, Value.Fields before) {
        Value.Fields rest = moment.parts().get(SugarCubeSave.PART) instanceof Value.Fields kept ? kept : before;
        return rest.with("title", Value.of(moment.title()));
    }

    private Map<String, Value> ofVariables(Variables before, Variables after) throws IOException {
        var names = new TreeSet<String>();
        before.compare(after, (name, was, is) -> names.add(name));
        var patch = new LinkedHashMap<String, Value>();
        for (String name : names) {
            putChange(patch, name, before.get(name), after.get(name), UntrustedValues.quote(name), 0);
        }
        return patch;
    }

    private void putChange(
            Map<String, Value> patch,
            String key,
            @Nullable Value before,
            @Nullable Value after,
            String place,
            int depth)
            throws IOException {
        Limits.checkDepth(depth);
        if (after == null) {
            patch.put(key, SugarCubePatcher.DELETE);
        } else if (before != after) {
            Map<String, Value> inside = before == null ? null : inside(before, after, place, depth + 1);
            if (inside == null && (before == null || !TwineValues.same(before, after))) {
                patch.put(key, Value.items(SugarCubePatcher.SET, tagger.json(after, place, depth)));
            } else if (inside != null && !inside.isEmpty()) {
                patch.put(key, Value.fields(inside));
            }
        }
    }

    /** The patch that turns one into the other, or null if the value must be set whole. */
    private @Nullable Map<String, Value> inside(Value before, Value after, String place, int depth) throws IOException {
        if (before instanceof Value.Fields was && after instanceof Value.Fields is) {
            return ofObject(was, is, place, depth);
        } else if (before instanceof Value.Items was && after instanceof Value.Items is) {
            return ofList(was.values(), is.values(), place, depth);
        } else if (!tagger.writesCode() || !(after instanceof Value.Opaque)) {
            return null;
        }
        SugarCubeTags.Unapplied later = SugarCubeTags.Unapplied.of(after);
        if (!later.patches().isEmpty()) {
            Value last = later.patches().get(later.patches().size() - 1);
            return last instanceof Value.Fields
                            && SugarCubeTags.Unapplied.of(before).plus(last).equals(after)
                    ? tagger.json(last, place, depth).asFields().values()
                    : null;
        }
        SugarCubeTags.Instance was = SugarCubeTags.Instance.of(before);
        SugarCubeTags.Instance is = SugarCubeTags.Instance.of(after);
        // The game may have patched the instance itself, and data that a constructor never saw must not reach it.
        return was != null && is != null && was.with(is.data()).equals(after)
                ? inside(was.data(), is.data(), place, depth)
                : null;
    }

    private Map<String, Value> ofObject(Value.Fields before, Value.Fields after, String place, int depth)
            throws IOException {
        var patch = new LinkedHashMap<String, Value>();
        for (String name : before.values().keySet()) {
            if (!after.values().containsKey(name)) {
                patch.put(name, SugarCubePatcher.DELETE);
            }
        }
        for (Map.Entry<String, Value> field : after.values().entrySet()) {
            putChange(patch, field.getKey(), before.values().get(field.getKey()), field.getValue(), place, depth);
        }
        return patch;
    }

    private @Nullable Map<String, Value> ofList(List<Value> before, List<Value> after, String place, int depth)
            throws IOException {
        // Patched together, a tag would be evaluated when the game next saves and loads it.
        if (SugarCubeTagger.looksLikeTag(before) || SugarCubeTagger.looksLikeTag(after)) {
            return null;
        }
        var patch = new LinkedHashMap<String, Value>();
        for (int i = 0; i < after.size(); i++) {
            Value old = i < before.size() ? before.get(i) : null;
            if (old != after.get(i)) {
                putChange(patch, Integer.toString(i), old, after.get(i), place, depth);
            }
        }
        if (after.size() < before.size()) {
            patch.put("~", Value.items(SugarCubePatcher.SPLICE, Value.of(after.size()), Value.of(before.size() - 1L)));
        }
        return patch;
    }
}
