package dev.kagari.core.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.LineHints;
import dev.kagari.api.story.Opening;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Interner;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.RecordedDraw;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A trace's turns and last segment as JSON, one a line. */
final class TraceFormat {
    // Replay may run for as long as a save claims to be, so the claim is limited.
    static final int MAX_STEPS = 100_000_000;

    static final int MAX_TURNS = 5_000_000;
    private static final Pattern OCCURRENCE = Pattern.compile("([0-9]{1,9})/([0-9]{1,9})");

    private final Interner shared = new Interner();
    private PersistentList<Turn> turns = PersistentList.empty();
    private @Nullable Segment last;

    private int at = -1;

    /** The stop at which the story still stands, if the last input did not move it. */
    private @Nullable Stop standing;

    /** Whether the turn before the next is packed, so that its stop is not known. */
    private boolean followsBlock;

    private TraceFormat() {}

    static byte[] writeTurns(List<Turn> turns) throws IOException {
        return JsonOut.objects(turns, (out, turn) -> {
            writeSegment(out, turn.segment());
            InputFormat.write(out, turn.input());
        });
    }

    static byte[] writeLast(Segment last) throws IOException {
        return JsonOut.objects(List.of(last), TraceFormat::writeSegment);
    }

    /** A block that is taken out of its trace. */
    static List<Turn> readBlock(InputStream json, int atBefore) throws UnreadableException {
        var reader = new TraceFormat();
        reader.at = atBefore;
        reader.followsBlock = atBefore >= 0;
        JsonFields.parseEach(json, reader::readLine);
        return reader.turns.toList();
    }

    /** With an {@code index}, the packed turns are left as they are until they are needed. */
    static Trace read(
            Opening opening,
            @Nullable CarryOrigin origin,
            @Nullable ByteBuffer packed,
            @Nullable ByteBuffer index,
            ByteBuffer plain)
            throws UnreadableException {
        var reader = new TraceFormat();
        if (packed != null && index != null) {
            reader.turns = PackedTurns.read(packed, index);
            PersistentList.Packed<Turn> newest = reader.turns.packed();
            reader.at = newest == null ? -1 : ((PackedTurns) newest.block()).at();
            reader.followsBlock = reader.at >= 0;
        } else if (packed != null) {
            JsonFields.parseEach(GzipMembers.unpack(packed), reader::readLine);
        }
        JsonFields.parseEach(JsonFields.streamOf(plain), reader::readLine);
        if (reader.last == null) {
            throw UnreadableException.damaged("its trace does not end at the saved step");
        }
        return new Trace(opening, origin, reader.turns, reader.last);
    }

    private static void writeSegment(JsonGenerator out, Segment segment) throws IOException {
        out.writeNumberField("steps", segment.steps());
        JsonOut.list(out, "first", segment.response().parts(), TraceFormat::writePrint);
        out.writeNumberField("own", segment.response().own());
        JsonOut.list(out, "before", segment.leads(), TraceFormat::writePrint);
        writeStop(out, segment.stop());
        JsonOut.list(out, "lines", segment.lines(), TraceFormat::writeLine);
        JsonOut.list(
                out,
                "results",
                segment.results(),
                (same, result) -> JsonOut.object(same, result, TraceFormat::writeResult));
        JsonOut.list(out, "draws", segment.draws(), (same, drawn) -> {
            out.writeStartArray();
            out.writeString(drawn.place());
            out.writeString(
                    drawn.id().kind() + drawn.id().shape() + "." + drawn.id().details());
            out.writeNumber(drawn.outcome());
            out.writeString(drawn.label());
            for (String caller : drawn.callers()) {
                out.writeString(caller);
            }
            out.writeEndArray();
        });
    }

    private Segment readLine(JsonFields line) throws UnreadableException {
        int steps = line.count("steps", MAX_STEPS - at);
        Stop stop = shared.of(readStop(line));
        if (last != null || turns.size() > MAX_TURNS || (steps == 0 && !followsBlock && !stop.equals(standing))) {
            throw JsonFields.wrong("steps");
        }
        at += steps;
        followsBlock = false;
        List<TextFingerprint> first = line.list("first", TraceFormat::readPrint);
        var segment = new Segment(
                at,
                steps,
                shared.of(new Response(first, line.count("own", first.size()))),
                shared.of(line.list("before", TraceFormat::readPrint)),
                stop,
                shared.of(line.list("lines", TraceFormat::readShownLine)),
                line.list("results", result -> readResult(JsonFields.of(result))),
                line.list("draws", drawn -> shared.of(readDrawn(drawn))));
        if (segment.lines().size() > segment.lineCount()) {
            throw JsonFields.wrong("lines");
        }
        Input input = InputFormat.read(line, stop);
        if (input == null) {
            last = segment;
        } else {
            turns = turns.plus(new Turn(segment, shared.of(input)));
            standing = input.moves() ? null : stop;
        }
        return segment;
    }

    private static void writeStop(JsonGenerator out, Stop stop) throws IOException {
        if (stop instanceof Stop.Line line) {
            out.writeStringField("at", "line");
            out.writeStringField("place", line.place());
            out.writeStringField("text", line.text().code());
            JsonOut.optional(out, "speaker", line.speaker());
            LineHints.Occurrence occurrence = line.occurrence();
            out.writeStringField("twin", occurrence.count() > 1 ? occurrence.number() + "/" + occurrence.count() : "");
            out.writeNumberField("repeats", line.repeats());
        } else if (stop instanceof Stop.Menu menu) {
            out.writeStringField("at", "choice");
            out.writeStringField("place", menu.place());
            JsonOut.optional(out, "id", menu.id());
            JsonOut.list(out, "options", menu.options(), TraceFormat::writePrint);
            JsonOut.list(out, "landmarks", menu.landmarks(), JsonGenerator::writeString);
        } else if (stop instanceof Stop.Question question) {
            out.writeStringField("at", "question");
            out.writeStringField("id", question.id());
        } else {
            out.writeStringField("at", "end");
            JsonOut.optional(out, "place", ((Stop.End) stop).lastPlace());
        }
        JsonOut.optional(out, "landmark", stop.landmark().isEmpty() ? null : stop.landmark());
    }

    private static Stop readStop(JsonFields line) throws UnreadableException {
        String landmark = requireNonNullElse(line.optionalText("landmark"), "");
        return switch (line.text("at")) {
            case "line" ->
                new Stop.Line(
                        line.text("place"),
                        line.optionalText("speaker"),
                        readPrint(line.any("text")),
                        readOccurrence(line.text("twin")),
                        line.count("repeats", MAX_STEPS),
                        landmark);
            case "choice" ->
                new Stop.Menu(
                        line.text("place"),
                        line.optionalText("id"),
                        line.list("options", TraceFormat::readPrint),
                        line.texts("landmarks"));
            case "question" -> new Stop.Question(line.text("id"));
            case "end" -> new Stop.End(line.optionalText("place"), landmark);
            default -> throw JsonFields.wrong("at");
        };
    }

    private static LineHints.Occurrence readOccurrence(String text) {
        Matcher both = OCCURRENCE.matcher(text);
        return both.matches() && Integer.parseInt(both.group(2)) > 1
                ? new LineHints.Occurrence(Integer.parseInt(both.group(1)), Integer.parseInt(both.group(2)))
                : LineHints.Occurrence.ONLY;
    }

    private static Draw.Id readDrawId(String text) {
        int dot = text.indexOf('.', 1);
        return dot < 0
                ? new Draw.Id('?', "", text)
                : new Draw.Id(text.charAt(0), text.substring(1, dot), text.substring(dot + 1));
    }

    private static void writeResult(JsonGenerator out, HostResult result) throws IOException {
        out.writeStringField("function", result.function());
        JsonOut.list(out, "arguments", result.arguments(), ValueFormat::write);
        if (result.value() != null) {
            out.writeFieldName("value");
            ValueFormat.write(out, result.value());
        }
    }

    private static HostResult readResult(JsonFields result) throws UnreadableException {
        return new HostResult(
                result.text("function"),
                result.list("arguments", ValueFormat::read),
                result.has("value") ? ValueFormat.read(result.any("value")) : null);
    }

    private static RecordedDraw readDrawn(@Nullable Object json) throws UnreadableException {
        if (json instanceof List<?> parts
                && parts.size() >= 4
                && parts.get(0) instanceof String place
                && parts.get(1) instanceof String use
                && parts.get(2) instanceof Number outcome
                && parts.get(3) instanceof String label) {
            var callers = new ArrayList<String>();
            for (Object caller : parts.subList(4, parts.size())) {
                callers.add(JsonFields.as(String.class, caller, "a draw"));
            }
            return new RecordedDraw(place, readDrawId(use), outcome.longValue(), label, List.copyOf(callers));
        }
        throw JsonFields.wrong("a draw");
    }

    static void writePrint(JsonGenerator out, TextFingerprint print) throws IOException {
        out.writeString(print.codeOnce());
    }

    static TextFingerprint readPrint(@Nullable Object code) throws UnreadableException {
        return TextFingerprint.parse(JsonFields.as(String.class, code, "a print"))
                .orElseThrow(() -> JsonFields.wrong("a print"));
    }

    private static void writeLine(JsonGenerator out, Caption line) throws IOException {
        if (line.speaker() == null) {
            out.writeString(line.text());
        } else {
            out.writeArray(new String[] {line.speaker(), line.text()}, 0, 2);
        }
    }

    private static Caption readShownLine(@Nullable Object json) throws UnreadableException {
        return json instanceof List<?> parts && parts.size() == 2
                ? new Caption(
                        JsonFields.as(String.class, parts.get(0), "lines"),
                        JsonFields.as(String.class, parts.get(1), "lines"))
                : new Caption(null, JsonFields.as(String.class, json, "lines"));
    }
}
