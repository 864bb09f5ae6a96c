package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.story.Opening;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The sections of a story game's save. See docs/save-format.md. */
final class StoryFormat {
    static final String IMPORTED = "IMPT";
    private static final String STORY = "STRY";
    private static final String LEGS = "LEGS";
    private static final String PACKED_LEGS = "PACK";
    private static final String SNAPSHOT = "SNAP";
    private static final String ORIGIN = "ORIG";
    private static final String PROLOGUE = "PROL";

    private StoryFormat() {}

    static byte[] encode(Envelope envelope, Body.Replay body, byte[] packedLegs, byte[] legs) throws IOException {
        Frame frame = EnvelopeFormat.begin(SaveFormat.versionOf(body), envelope, Map.of())
                .with(STORY, JsonOut.objects(List.of(body), StoryFormat::writeStory))
                .with(LEGS, legs);
        if (packedLegs.length > 0) {
            frame.with(PACKED_LEGS, packedLegs);
        }
        EnvelopeFormat.addThumbnail(frame, envelope);
        Bookmark bookmark = body.recording().bookmark();
        if (bookmark != null) {
            frame.with(SNAPSHOT, bookmark.snapshot().bytes());
        }
        Origin origin = body.recording().trace().origin();
        if (origin != null) {
            frame.with(ORIGIN, origin.snapshot().bytes())
                    .with(PROLOGUE, JsonOut.objects(List.of(origin), StoryFormat::writePrologue));
        }
        return (body.imported() ? frame.with(IMPORTED, new byte[0]) : frame).toBytes();
    }

    static Body.Replay read(Frame frame) throws UnreadableException {
        Fields story = Fields.parse(frame.section(STORY));
        Fields streams = story.object("streams");
        var opening = new Opening(
                story.wideNumber("seed"),
                story.optionalText("entry"),
                story.list("arguments", ValueFormat::read),
                ValueFormat.readAll(story.object("startingVariables")),
                streams.each(streams::wideNumber));
        Trace trace = TraceFormat.read(
                opening,
                frame.has(ORIGIN) ? readOrigin(frame) : null,
                frame.has(PACKED_LEGS) ? frame.section(PACKED_LEGS) : null,
                frame.section(LEGS));
        var recording = new Recording(
                story.text("engine"),
                story.text("scriptHash"),
                trace,
                story.has("snapshot") ? readBookmark(story.object("snapshot"), trace, frame.bytes(SNAPSHOT)) : null,
                ValueFormat.readAll(story.object("variables")));
        return new Body.Replay(
                recording,
                frame.has(IMPORTED),
                story.optionalText("exitHandler"),
                story.list("reused", name -> Fields.as(String.class, name, "reused")));
    }

    private static void writeStory(JsonGenerator out, Body.Replay body) throws IOException {
        Recording recording = body.recording();
        Opening opening = recording.trace().opening();
        out.writeStringField("engine", recording.engine());
        out.writeStringField("scriptHash", recording.scriptHash());
        out.writeStringField("seed", Long.toString(opening.seed()));
        JsonOut.optional(out, "entry", opening.entry());
        JsonOut.list(out, "arguments", opening.arguments(), ValueFormat::write);
        JsonOut.map(out, "startingVariables", opening.variables(), ValueFormat::write);
        JsonOut.map(out, "streams", opening.streams(), (same, key) -> same.writeString(key.toString()));
        JsonOut.optional(out, "exitHandler", body.exitHandler());
        JsonOut.list(out, "reused", body.reusedNames(), JsonGenerator::writeString);
        JsonOut.map(out, "variables", recording.variables(), ValueFormat::write);
        Bookmark bookmark = recording.bookmark();
        if (bookmark != null) {
            out.writeObjectFieldStart("snapshot");
            out.writeNumberField("leg", bookmark.leg());
            JsonOut.optional(out, "speaker", bookmark.caption().speaker());
            out.writeStringField("text", bookmark.caption().text());
            out.writeEndObject();
        }
    }

    private static Bookmark readBookmark(Fields bookmark, Trace trace, byte[] snapshot) throws UnreadableException {
        return new Bookmark(
                bookmark.count("leg", trace.legs().size()),
                new Caption(bookmark.optionalText("speaker"), bookmark.text("text")),
                () -> snapshot);
    }

    private static void writePrologue(JsonGenerator out, Origin origin) throws IOException {
        out.writeNumberField("decisions", origin.decisions());
        JsonOut.list(
                out,
                "told",
                origin.prologue(),
                (same, told) -> JsonOut.object(out, told, (again, entry) -> {
                    JsonOut.optional(out, "speaker", told.speaker());
                    out.writeStringField(told.isReply() ? "reply" : "text", told.text());
                }));
    }

    private static Origin readOrigin(Frame frame) throws UnreadableException {
        byte[] snapshot = frame.bytes(ORIGIN);
        Fields prologue = Fields.parse(frame.section(PROLOGUE));
        List<Origin.Told> told = prologue.list("told", json -> {
            Fields entry = Fields.of(json);
            return new Origin.Told(
                    entry.has("reply"),
                    entry.optionalText("speaker"),
                    entry.text(entry.has("reply") ? "reply" : "text"));
        });
        return new Origin(() -> snapshot, told, prologue.count("decisions", Integer.MAX_VALUE / 2));
    }
}
