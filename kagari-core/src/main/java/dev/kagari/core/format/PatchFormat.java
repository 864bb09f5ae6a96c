package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Value;
import dev.kagari.api.diff.Change;
import dev.kagari.api.diff.Patch;
import dev.kagari.json.Limits;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Patches as JSON. See docs/save-format.md. */
final class PatchFormat {
    private PatchFormat() {}

    static void writeFields(JsonGenerator out, Patch patch) throws IOException {
        JsonOut.optional(out, "title", patch.title());
        writeChanges(out, "variables", patch.variables());
        writeChanges(out, "parts", patch.parts());
    }

    static Patch read(ValueStream in) throws IOException {
        in.require(JsonToken.START_OBJECT);
        String title = null;
        List<Patch.Named> variables = List.of();
        List<Patch.Named> parts = List.of();
        for (String field = in.nextField(); field != null; field = in.nextField()) {
            switch (field) {
                case "title" -> title = in.value().asText();
                case "variables" -> variables = readChanges(in);
                case "parts" -> parts = readChanges(in);
                default -> throw new IOException("its history has a kind of change that format 2 lacks");
            }
        }
        return new Patch(title, variables, parts);
    }

    private static void writeChanges(JsonGenerator out, String field, List<Patch.Named> changes) throws IOException {
        if (changes.isEmpty()) {
            return;
        }
        out.writeObjectFieldStart(field);
        for (Patch.Named named : changes) {
            out.writeFieldName(named.name());
            Change change = named.change();
            if (change == null) {
                out.writeNull();
            } else {
                write(out, change);
            }
        }
        out.writeEndObject();
    }

    private static void write(JsonGenerator out, Change change) throws IOException {
        if (change instanceof Change.Edit edit) {
            out.writeStartObject();
            JsonOut.list(out, "change", edit.changed(), (same, inner) -> {
                out.writeNumber(inner.position());
                write(out, inner.change());
            });
            JsonOut.list(out, "remove", edit.removed(), (same, position) -> out.writeNumber(position.intValue()));
            JsonOut.list(out, "add", edit.added(), PatchFormat::writeAdded);
            out.writeEndObject();
        } else {
            out.writeStartArray();
            ValueJson.TAGGED.write(out, ((Change.Replace) change).value());
            out.writeEndArray();
        }
    }

    private static void writeAdded(JsonGenerator out, Change.Added added) throws IOException {
        out.writeStartArray();
        out.writeNumber(added.position());
        ValueJson.TAGGED.write(out, added.value());
        Value key = added.key();
        if (key != null) {
            ValueJson.TAGGED.write(out, key);
        }
        out.writeEndArray();
    }

    private static List<Patch.Named> readChanges(ValueStream in) throws IOException {
        in.require(JsonToken.START_OBJECT);
        var changes = new ArrayList<Patch.Named>();
        for (String name = in.nextField(); name != null; name = in.nextField()) {
            changes.add(new Patch.Named(name, in.isAt(JsonToken.VALUE_NULL) ? null : readChange(in, 0)));
        }
        return List.copyOf(changes);
    }

    private static Change readChange(ValueStream in, int depth) throws IOException {
        Limits.checkDepth(depth);
        if (in.isAt(JsonToken.START_ARRAY)) {
            Value value = in.nextValue();
            in.nextItem();
            in.require(JsonToken.END_ARRAY);
            return new Change.Replace(value);
        }
        in.require(JsonToken.START_OBJECT);
        var changed = new ArrayList<Change.Inner>();
        var removed = new ArrayList<Integer>();
        var added = new ArrayList<Change.Added>();
        for (String field = in.nextField(); field != null; field = in.nextField()) {
            in.require(JsonToken.START_ARRAY);
            while (in.nextItem()) {
                switch (field) {
                    case "change" -> {
                        int position = in.value().asInt();
                        in.nextItem();
                        changed.add(new Change.Inner(position, readChange(in, depth + 1)));
                    }
                    case "remove" -> removed.add(in.value().asInt());
                    case "add" -> added.add(readAdded(in));
                    default -> throw new IOException("its history has a kind of edit that format 2 lacks");
                }
            }
        }
        return new Change.Edit(List.copyOf(changed), List.copyOf(removed), List.copyOf(added));
    }

    private static Change.Added readAdded(ValueStream in) throws IOException {
        in.require(JsonToken.START_ARRAY);
        int position = in.nextValue().asInt();
        Value value = in.nextValue();
        Value key = null;
        if (in.nextItem()) {
            key = in.value();
            in.nextItem();
        }
        in.require(JsonToken.END_ARRAY);
        return new Change.Added(position, key, value);
    }
}
