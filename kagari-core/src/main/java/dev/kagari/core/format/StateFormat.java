package dev.kagari.core.format;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Value;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Provenance;
import dev.kagari.core.save.SaveBody;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sections of a state game's save. See docs/save-format.md. An instance writes one save at a time. */
final class StateFormat {
    private static final String HEADER = "STAT";
    private static final int VERSION = 3;

    /** The sections of a moment's variables, or of its parts: in JSON up to format 2, and in binary since. */
    private record Sections(String json, String shapes, String entries) {
        Variables read(Frame frame) throws UnreadableException {
            return frame.has(json)
                    ? readFields(frame, json)
                    : BinaryReader.read(frame.section(shapes), frame.section(entries));
        }

        void write(Frame frame, VariablesEncoder.Encoded encoded) {
            frame.with(shapes, encoded.shapes()).with(entries, encoded.entries());
        }
    }

    private static final Sections VARIABLES = new Sections("VARS", "VSHP", "VBIN");
    private static final Sections PARTS = new Sections("PART", "PSHP", "PBIN");
    private static final String PAST = "UNDO";
    private static final String FUTURE = "REDO";
    private static final String BACKLOG = "BLOG";
    private static final Set<String> SECTIONS = Set.of(
            HEADER,
            VARIABLES.json,
            VARIABLES.shapes,
            VARIABLES.entries,
            PARTS.json,
            PARTS.shapes,
            PARTS.entries,
            PAST,
            FUTURE,
            BACKLOG);
    private static final Set<String> FIELDS =
            Set.of("title", "created", "schema", "storyHash", "game", "format", "foreign");

    /** For the small sections, when history is to fill what the state leaves. */
    private static final int HEADROOM = 1 << 20;

    private final VariablesEncoder variablesEncoder = new VariablesEncoder();
    private final VariablesEncoder partsEncoder = new VariablesEncoder();

    static boolean isIn(Frame frame) {
        return frame.has(HEADER);
    }

    /** {@code budget} is how many bytes the undo history may take, and as many the moments of the backlog. */
    byte[] encode(Envelope envelope, SaveBody.State body, long budget) throws IOException {
        History history = body.history();
        Moment current = history.current();
        Provenance.Unknown unknown = body.provenance().unknown();
        VariablesEncoder.Encoded variables = variablesEncoder.encode(current.variables());
        VariablesEncoder.Encoded parts = partsEncoder.encode(current.parts());
        long room = Math.max(0, Limits.BYTES - HEADROOM - variables.size() - parts.size());
        List<Backlog.Entry> lines = body.backlog().entriesFrom(current);
        JsonOut.Lines restorable = JsonOut.linesWithin(Math.min(budget, room), lines, StateFormat::writeEntry);
        byte[] readOnly = JsonOut.objects(
                lines.stream()
                        .skip(restorable.count())
                        .map(Backlog.Entry::withoutMoment)
                        .collect(toImmutableList()),
                StateFormat::writeEntry);
        long left = Math.min(budget, room - restorable.bytes().length - readOnly.length);
        JsonOut.Lines past = JsonOut.linesWithin(left, Patch.of(current, history.past()), PatchFormat::writeFields);
        JsonOut.Lines future = JsonOut.linesWithin(
                left - past.bytes().length, Patch.of(current, history.future()), PatchFormat::writeFields);
        Frame frame = EnvelopeFormat.begin(
                        VERSION, envelope.withMoments(past.count() + future.count()), unknown.in(EnvelopeFormat.INFO))
                .with(HEADER, JsonOut.objects(List.of(body), StateFormat::writeHeader))
                .with(PAST, past.bytes())
                .with(FUTURE, future.bytes())
                .with(
                        BACKLOG,
                        ByteBuffer.allocate(restorable.bytes().length + readOnly.length)
                                .put(restorable.bytes())
                                .put(readOnly)
                                .array());
        VARIABLES.write(frame, variables);
        PARTS.write(frame, parts);
        EnvelopeFormat.addThumbnail(frame, envelope);
        unknown.sections().forEach(frame::with);
        Limits.checkSize(frame.size());
        return frame.toBytes();
    }

    static SaveBody.State read(Frame frame) throws UnreadableException {
        if (frame.size() > Limits.BYTES) {
            throw UnreadableException.tooLarge("it holds more than " + (Limits.BYTES >> 20) + " MiB");
        }
        Variables header = readFields(frame, HEADER);
        var sections = new LinkedHashMap<String, ByteBuffer>();
        for (String name : frame.sections().keySet()) {
            if (!SECTIONS.contains(name)
                    && !name.equals(StampFormat.SECTION)
                    && !EnvelopeFormat.SECTIONS.contains(name)) {
                // A copy, so that the game does not hold on to the whole file.
                sections.put(name, ByteBuffer.wrap(frame.bytes(name)));
            }
        }
        var unknown = new Provenance.Unknown(
                Map.of(
                        HEADER,
                        without(header, FIELDS),
                        EnvelopeFormat.INFO,
                        without(readFields(frame, EnvelopeFormat.INFO), EnvelopeFormat.FIELDS)),
                sections);
        try {
            Value known = Value.fields(header);
            var current = new Moment(known.get("title").asText(), VARIABLES.read(frame), PARTS.read(frame));
            return new SaveBody.State(
                    History.of(current, readLinks(frame, PAST), readLinks(frame, FUTURE)),
                    Backlog.of(current, ValueStream.each(frame.section(BACKLOG), StateFormat::readEntry)),
                    readProvenance(known, unknown));
        } catch (IllegalStateException | NoSuchElementException | ArithmeticException | DateTimeException e) {
            throw JsonFields.wrong("a part of its state");
        }
    }

    private static void writeHeader(JsonGenerator out, SaveBody.State body) throws IOException {
        Provenance provenance = body.provenance();
        out.writeStringField("title", body.history().current().title());
        out.writeStringField("created", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(provenance.created()));
        out.writeNumberField("schema", provenance.schema());
        JsonOut.optional(out, "storyHash", provenance.storyHash());
        JsonOut.optional(out, "game", provenance.game());
        out.writeStringField("format", provenance.format());
        JsonOut.fields(out, Map.of("foreign", provenance.foreign()));
        JsonOut.fields(out, provenance.unknown().in(HEADER));
    }

    private static Provenance readProvenance(Value header, Provenance.Unknown unknown) throws UnreadableException {
        int schema = header.get("schema").asInt();
        if (schema < 1) {
            throw JsonFields.wrong("schema");
        }
        return new Provenance(
                OffsetDateTime.parse(header.get("created").asText()),
                schema,
                optionalText(header, "storyHash"),
                optionalText(header, "game"),
                header.get("format").asText(),
                header.get("foreign").asFields(),
                unknown);
    }

    private static void writeEntry(JsonGenerator out, Backlog.Entry entry) throws IOException {
        BacklogLine line = entry.line();
        out.writeStringField("token", line.token());
        out.writeStringField("action", line.action());
        JsonOut.optional(out, "speaker", line.speaker());
        out.writeStringField("text", line.text());
        out.writeBooleanField("restorable", line.restorable());
        JsonOut.fields(out, Map.of("details", line.details()));
        out.writeFieldName("patch");
        JsonOut.object(out, entry.patch(), PatchFormat::writeFields);
    }

    private static Backlog.Entry readEntry(ValueStream in) throws IOException {
        in.require(JsonToken.START_OBJECT);
        var fields = new HashMap<String, Value>();
        Patch patch = null;
        for (String name = in.nextField(); name != null; name = in.nextField()) {
            if (name.equals("patch")) {
                patch = PatchFormat.read(in);
            } else {
                fields.put(name, in.value());
            }
        }
        if (patch == null) {
            throw new IOException("a line of its backlog has no state");
        }
        Value line = Value.fields(fields);
        return new Backlog.Entry(
                new BacklogLine(
                        line.get("token").asText(),
                        line.get("action").asText(),
                        optionalText(line, "speaker"),
                        line.get("text").asText(),
                        line.get("details"),
                        line.get("restorable").asBoolean()),
                patch);
    }

    private static List<HistoryStrategy.Link> readLinks(Frame frame, String section) throws UnreadableException {
        return ValueStream.each(frame.section(section), PatchFormat::read);
    }

    static Variables readFields(Frame frame, String section) throws UnreadableException {
        return ValueStream.one(frame.section(section), in -> {
            in.require(JsonToken.START_OBJECT);
            Variables fields = Variables.EMPTY;
            for (String name = in.nextField(); name != null; name = in.nextField()) {
                fields = fields.with(name, in.value());
            }
            return fields;
        });
    }

    private static Variables without(Variables fields, Set<String> names) {
        Variables rest = fields;
        for (String name : names) {
            rest = rest.without(name);
        }
        return rest;
    }

    private static @Nullable String optionalText(Value object, String name) {
        Value text = object.asFields().values().get(name);
        return text == null ? null : text.asText();
    }
}
