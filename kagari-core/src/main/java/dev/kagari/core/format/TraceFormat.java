package dev.kagari.core.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.story.Opening;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Drawn;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Shared;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trace's legs and last route as JSON, one a line. */
final class TraceFormat {
    // Replay may run for as long as a save claims to be, so the claim is limited.
    private static final int MAX_STEPS = 100_000_000;

    static final int MAX_LEGS = 5_000_000;

    private final Shared shared = new Shared();
    private Chain<Leg> legs = Chain.empty();
    private @Nullable Route last;

    private int at = -1;

    /** The stop at which the story still stands, if the last input did not move it. */
    private @Nullable Stop standing;

    private TraceFormat() {}

    static byte[] writeLegs(List<Leg> legs) throws IOException {
        return JsonOut.objects(legs, (out, leg) -> {
            writeRoute(out, leg.route());
            InputFormat.write(out, leg.input());
        });
    }

    static byte[] writeLast(Route last) throws IOException {
        return JsonOut.objects(List.of(last), TraceFormat::writeRoute);
    }

    static Trace read(Opening opening, @Nullable Origin origin, @Nullable ByteBuffer packed, ByteBuffer plain)
            throws UnreadableException {
        var reader = new TraceFormat();
        if (packed != null) {
            Fields.parseEach(Packing.unpack(packed), reader::readLine);
        }
        Fields.parseEach(Fields.streamOf(plain), reader::readLine);
        if (reader.last == null) {
            throw UnreadableException.damaged("its trace does not end at the saved step");
        }
        return new Trace(opening, origin, reader.legs, reader.last);
    }

    private static void writeRoute(JsonGenerator out, Route route) throws IOException {
        out.writeNumberField("steps", route.steps());
        JsonOut.list(out, "first", route.response().parts(), TraceFormat::writePrint);
        out.writeNumberField("own", route.response().own());
        JsonOut.list(out, "before", route.leads(), TraceFormat::writePrint);
        writeStop(out, route.stop());
        JsonOut.list(out, "lines", route.lines(), TraceFormat::writeLine);
        JsonOut.list(
                out,
                "results",
                route.results(),
                (same, result) -> JsonOut.object(same, result, TraceFormat::writeResult));
        JsonOut.list(out, "draws", route.draws(), (same, drawn) -> {
            out.writeStartArray();
            out.writeString(drawn.place());
            out.writeString(drawn.use());
            out.writeNumber(drawn.outcome());
            out.writeString(drawn.label());
            for (String caller : drawn.callers()) {
                out.writeString(caller);
            }
            out.writeEndArray();
        });
    }

    private Route readLine(Fields line) throws UnreadableException {
        int steps = line.count("steps", MAX_STEPS - at);
        Stop stop = shared.of(readStop(line));
        if (last != null || legs.size() > MAX_LEGS || (steps == 0 && !stop.equals(standing))) {
            throw Fields.wrong("steps");
        }
        at += steps;
        List<Print> first = line.list("first", TraceFormat::readPrint);
        var route = new Route(
                at,
                steps,
                shared.of(new Response(first, line.count("own", first.size()))),
                shared.of(line.list("before", TraceFormat::readPrint)),
                stop,
                shared.of(line.list("lines", TraceFormat::readShownLine)),
                line.list("results", result -> readResult(Fields.of(result))),
                line.list("draws", drawn -> shared.of(readDrawn(drawn))));
        if (route.lines().size() > route.lineCount()) {
            throw Fields.wrong("lines");
        }
        Input input = InputFormat.read(line, stop);
        if (input == null) {
            last = route;
        } else {
            legs = legs.plus(new Leg(route, shared.of(input)));
            standing = input.moves() ? null : stop;
        }
        return route;
    }

    private static void writeStop(JsonGenerator out, Stop stop) throws IOException {
        if (stop instanceof Stop.Line line) {
            out.writeStringField("at", "line");
            out.writeStringField("place", line.place());
            out.writeStringField("text", line.text().code());
            JsonOut.optional(out, "speaker", line.speaker());
            out.writeStringField("twin", line.twin());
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

    private static Stop readStop(Fields line) throws UnreadableException {
        String landmark = requireNonNullElse(line.optionalText("landmark"), "");
        return switch (line.text("at")) {
            case "line" ->
                new Stop.Line(
                        line.text("place"),
                        line.optionalText("speaker"),
                        readPrint(line.any("text")),
                        line.text("twin"),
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
            default -> throw Fields.wrong("at");
        };
    }

    private static void writeResult(JsonGenerator out, HostResult result) throws IOException {
        out.writeStringField("function", result.function());
        JsonOut.list(out, "arguments", result.arguments(), ValueFormat::write);
        if (result.value() != null) {
            out.writeFieldName("value");
            ValueFormat.write(out, result.value());
        }
    }

    private static HostResult readResult(Fields result) throws UnreadableException {
        return new HostResult(
                result.text("function"),
                result.list("arguments", ValueFormat::read),
                result.has("value") ? ValueFormat.read(result.any("value")) : null);
    }

    private static Drawn readDrawn(@Nullable Object json) throws UnreadableException {
        if (json instanceof List<?> parts
                && parts.size() >= 4
                && parts.get(0) instanceof String place
                && parts.get(1) instanceof String use
                && parts.get(2) instanceof Number outcome
                && parts.get(3) instanceof String label) {
            var callers = new ArrayList<String>();
            for (Object caller : parts.subList(4, parts.size())) {
                callers.add(Fields.as(String.class, caller, "a draw"));
            }
            return new Drawn(place, use, outcome.longValue(), label, List.copyOf(callers));
        }
        throw Fields.wrong("a draw");
    }

    static void writePrint(JsonGenerator out, Print print) throws IOException {
        out.writeString(print.codeOnce());
    }

    static Print readPrint(@Nullable Object code) throws UnreadableException {
        return Print.parse(Fields.as(String.class, code, "a print")).orElseThrow(() -> Fields.wrong("a print"));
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
                        Fields.as(String.class, parts.get(0), "lines"), Fields.as(String.class, parts.get(1), "lines"))
                : new Caption(null, Fields.as(String.class, json, "lines"));
    }
}
