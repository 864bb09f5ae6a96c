package dev.kagari.core.format;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Encodes variables save after save. Where only a few values have changed, it copies the bytes of the rest. Not thread-safe. */
final class VariablesEncoder {
    /** Holding on to more would cost a large state more memory than the time is worth. */
    private static final int MOST_KEPT_BYTES = 8 << 20;

    private static final int SAMPLE = 8;

    private record Changed(int position, String name, Value value) {}

    private Variables last = Variables.EMPTY;
    private Map<List<String>, Integer> shapes = new LinkedHashMap<>();
    private byte[] entries = new byte[0];
    /** The buffer of the save before the last, to be used again. */
    private byte[] spare = new byte[0];

    private List<String> names = new ArrayList<>();
    /** Where each entry begins, and then where the last ends. */
    private int[] starts = {0};
    /** Of each name among {@link #names}. Filled when it is first needed. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** Two sections, whose bytes hold only until the next call. */
    record Encoded(ByteBuffer shapes, ByteBuffer entries) {
        int size() {
            return shapes.remaining() + entries.remaining();
        }
    }

    Encoded encode(Variables variables) throws Limits.Exceeded {
        Variables before = last;
        // Should this fail half way, the next save starts afresh.
        last = Variables.EMPTY;
        if (before.isEmpty() || looksAllNew(before, variables) || !encodeChanges(before, variables)) {
            encodeAll(variables);
        }
        var table = new BinaryWriter(new byte[0], shapes);
        table.shapes();
        var encoded = new Encoded(
                ByteBuffer.wrap(table.buffer(), 0, table.size()), ByteBuffer.wrap(entries, 0, starts[names.size()]));
        if (entries.length <= MOST_KEPT_BYTES) {
            last = variables;
        } else {
            entries = spare = new byte[0];
            starts = new int[] {0};
            names.clear();
        }
        return encoded;
    }

    private void encodeAll(Variables variables) throws Limits.Exceeded {
        // New lists, since the collector makes each store into an old one costly.
        var values = new ArrayList<Value>(names.size());
        names = new ArrayList<>(names.size());
        positions.clear();
        // In the order in which they are held, since sorting them would take longer than writing them.
        Variables.EMPTY.compare(variables, (name, none, value) -> {
            names.add(name);
            values.add(requireNonNull(value));
        });
        shapes = new LinkedHashMap<>();
        starts = starts.length == names.size() + 1 ? starts : new int[names.size() + 1];
        var out = new BinaryWriter(entries, shapes);
        for (int i = 0; i < names.size(); i++) {
            out.text(names.get(i));
            out.value(values.get(i), 0);
            starts[i + 1] = out.size();
        }
        entries = out.buffer();
    }

    /** By a sample, which spares comparing them all. */
    @SuppressWarnings("ReferenceEquality")
    private boolean looksAllNew(Variables before, Variables after) {
        for (int i = 0; i < names.size(); i += 1 + names.size() / SAMPLE) {
            if (before.get(names.get(i)) == after.get(names.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** False if a variable has come or gone, or too many have changed. */
    private boolean encodeChanges(Variables before, Variables after) throws Limits.Exceeded {
        var changed = new ArrayList<Changed>();
        boolean[] isFew = {true};
        before.compare(after, (name, was, now) -> {
            if (was == null || now == null || changed.size() > names.size() / 8) {
                isFew[0] = false;
            } else {
                changed.add(new Changed(0, name, now));
            }
        });
        if (!isFew[0]) {
            return false;
        }
        for (int i = positions.size(); i < names.size(); i++) {
            positions.put(names.get(i), i);
        }
        changed.replaceAll(one -> new Changed(requireNonNull(positions.get(one.name)), one.name, one.value));
        changed.sort(Comparator.comparingInt(Changed::position));

        int knownShapes = shapes.size();
        var out = new BinaryWriter(spare, shapes);
        int next = 0;
        int copiedTo = 0;
        for (Changed one : changed) {
            copy(out, next, one.position, copiedTo, starts[one.position]);
            copiedTo = starts[one.position + 1];
            out.text(one.name);
            out.value(one.value, 0);
            next = one.position + 1;
        }
        copy(out, next, names.size(), copiedTo, starts[names.size()]);
        spare = entries;
        entries = out.buffer();
        // Starting afresh also drops the shapes that are no longer used.
        return shapes.size() == knownShapes;
    }

    /** Copies the bytes of a run of entries, and moves their starts and that of the entry after them. */
    private void copy(BinaryWriter out, int first, int after, int start, int end) throws Limits.Exceeded {
        int shift = out.size() - start;
        for (int i = first; shift != 0 && i <= after; i++) {
            starts[i] += shift;
        }
        out.copy(entries, start, end);
    }
}
