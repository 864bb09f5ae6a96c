package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.story.Opening;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sections of a story game's save. See docs/save-format.md. */
final class StoryFormat {
    static final String IMPORTED = "IMPT";
    private static final String STORY = "STRY";
    private static final String TURNS = "LEGS";
    private static final String PACKED_TURNS = "PACK";
    private static final String TURN_INDEX = "PIDX";
    private static final String SNAPSHOT = "SNAP";
    private static final String ORIGIN = "ORIG";
    private static final String PROLOGUE = "PROL";

    private static final String PACKED_PROLOGUE = "TOLD";
    private static final String LANDMARKS = "MARK";
    private static final String LINE_SNAPSHOT = "HERE";
    private static final String RECOVERY = "RCVY";
    private static final String RECOVERED = "REST";

    /** The sections that grow with a game, which {@link SaveEncoder} encodes piece by piece. Any may be empty. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Growing(
            byte[] packedTurns, byte[] turnIndex, byte[] turns, byte[] landmarks, byte[] prologue, byte[] recovered) {}

    private StoryFormat() {}

    static byte[] encode(Envelope envelope, SaveBody.Replay body, Growing growing) throws IOException {
        Frame frame = EnvelopeFormat.begin(SaveFormat.versionOf(body), envelope, Map.of());
        EnvelopeFormat.addThumbnail(frame, envelope);
        return addTo(frame, body, growing).toBytes();
    }

    static Frame addTo(Frame frame, SaveBody.Replay body, Growing growing) throws IOException {
        Recording recording = body.recording();
        frame.with(STORY, JsonOut.objects(List.of(body), StoryFormat::writeStory))
                .with(TURNS, growing.turns());
        addUnlessEmpty(frame, PACKED_TURNS, growing.packedTurns());
        addUnlessEmpty(frame, TURN_INDEX, growing.turnIndex());
        addUnlessEmpty(frame, LANDMARKS, growing.landmarks());
        if (recording.bookmark() != null) {
            frame.with(SNAPSHOT, recording.bookmark().snapshot().bytes());
        }
        if (recording.lineSnapshot() != null) {
            addUnlessEmpty(frame, LINE_SNAPSHOT, recording.lineSnapshot().bytes());
        }
        CarryOrigin origin = recording.trace().origin();
        if (origin != null) {
            frame.with(ORIGIN, origin.snapshot().bytes())
                    .with(
                            PROLOGUE,
                            JsonOut.objects(
                                    List.of(origin),
                                    (out, same) -> out.writeNumberField("decisions", origin.decisions())));
            addUnlessEmpty(frame, PACKED_PROLOGUE, growing.prologue());
        }
        if (body.recovery() != null) {
            frame.with(RECOVERY, JsonOut.objects(List.of(body.recovery()), StoryFormat::writeRecovery))
                    .with(RECOVERED, growing.recovered());
        }
        return body.imported() ? frame.with(IMPORTED, new byte[0]) : frame;
    }

    static byte[] packPrologue(CarryOrigin origin) throws IOException {
        byte[] lines = JsonOut.objects(origin.prologue(), (out, told) -> {
            JsonOut.optional(out, "speaker", told.speaker());
            out.writeStringField(told.isReply() ? "reply" : "text", told.text());
        });
        return GzipMembers.pack(lines.length == 0 ? List.of() : List.of(GzipMembers.Member.of(lines)));
    }

    private static void addUnlessEmpty(Frame frame, String name, byte[] content) {
        if (content.length > 0) {
            frame.with(name, content);
        }
    }

    /** If the save is our own and of the story with {@code hashInPlay}, a load will start at its snapshot and skip the older turns. */
    static SaveBody.Replay read(Frame frame, @Nullable String hashInPlay) throws UnreadableException {
        JsonFields story = JsonFields.parse(frame.section(STORY));
        boolean isLazy = frame.has(TURN_INDEX)
                && !frame.has(IMPORTED)
                && story.text("scriptHash").equals(hashInPlay);
        JsonFields streams = story.object("streams");
        var opening = new Opening(
                story.wideNumber("seed"),
                story.optionalText("entry"),
                story.list("arguments", ValueFormat::read),
                ValueFormat.readAll(story.object("startingVariables")),
                streams.each(streams::wideNumber));
        Trace trace = TraceFormat.read(
                opening,
                frame.has(ORIGIN) ? readOrigin(frame) : null,
                frame.has(PACKED_TURNS) ? frame.section(PACKED_TURNS) : null,
                isLazy ? frame.section(TURN_INDEX) : null,
                frame.section(TURNS));
        byte[] lineSnapshot = frame.has(LINE_SNAPSHOT) ? frame.bytes(LINE_SNAPSHOT) : null;
        var recording = new Recording(
                story.text("engine"),
                story.text("scriptHash"),
                story.has("story")
                        ? FingerprintFormat.read(
                                story.object("story"), frame.has(LANDMARKS) ? frame.section(LANDMARKS) : null)
                        : StoryFingerprint.UNKNOWN,
                trace,
                story.has("snapshot") ? readBookmark(story.object("snapshot"), trace, frame.bytes(SNAPSHOT)) : null,
                lineSnapshot == null ? null : () -> lineSnapshot,
                ValueFormat.readAll(story.object("variables")));
        return new SaveBody.Replay(
                recording,
                frame.has(IMPORTED),
                story.optionalText("exitHandler"),
                story.texts("reused"),
                frame.has(RECOVERY) ? readRecovery(frame) : null);
    }

    private static void writeStory(JsonGenerator out, SaveBody.Replay body) throws IOException {
        Recording recording = body.recording();
        Opening opening = recording.trace().opening();
        out.writeStringField("engine", recording.engine());
        out.writeStringField("scriptHash", recording.scriptHash());
        out.writeFieldName("story");
        JsonOut.object(out, recording.story(), FingerprintFormat::writeIdentity);
        out.writeStringField("seed", Long.toString(opening.seed()));
        JsonOut.optional(out, "entry", opening.entry());
        JsonOut.list(out, "arguments", opening.arguments(), ValueFormat::write);
        JsonOut.map(out, "startingVariables", opening.variables(), ValueFormat::write);
        JsonOut.map(out, "streams", opening.streams(), (same, key) -> same.writeString(key.toString()));
        JsonOut.optional(out, "exitHandler", body.exitHandler());
        JsonOut.list(out, "reused", body.reusedNames(), JsonGenerator::writeString);
        JsonOut.map(out, "variables", recording.variables(), ValueFormat::write);
        ChoiceSnapshot bookmark = recording.bookmark();
        if (bookmark != null) {
            out.writeObjectFieldStart("snapshot");
            out.writeNumberField("leg", bookmark.turn());
            JsonOut.optional(out, "speaker", bookmark.caption().speaker());
            out.writeStringField("text", bookmark.caption().text());
            out.writeEndObject();
        }
    }

    private static ChoiceSnapshot readBookmark(JsonFields bookmark, Trace trace, byte[] snapshot)
            throws UnreadableException {
        return new ChoiceSnapshot(
                bookmark.count("leg", trace.turns().size()),
                new Caption(bookmark.optionalText("speaker"), bookmark.text("text")),
                () -> snapshot);
    }

    private static void writeRecovery(JsonGenerator out, PendingRecovery rest) throws IOException {
        out.writeNumberField("from", rest.from());
        out.writeNumberField("selections", rest.selections());
        out.writeNumberField("decidedAt", rest.decidedAt());
        JsonOut.list(out, "inferences", rest.inferences(), JsonGenerator::writeString);
        if (rest.seeksLine()) {
            out.writeBooleanField("seeksLine", true);
        }
    }

    private static PendingRecovery readRecovery(Frame frame) throws UnreadableException {
        Frame recovered = Frame.parse(frame.bytes(RECOVERED));
        if (recovered.has(RECOVERY)) {
            throw JsonFields.wrong("the save that it recovers");
        }
        SaveBody.Replay saved = read(recovered, null);
        JsonFields rest = JsonFields.parse(frame.section(RECOVERY));
        return new PendingRecovery(
                saved.recording(),
                saved.reusedNames(),
                rest.count("from", saved.recording().trace().turns().size()),
                rest.count("selections", TraceFormat.MAX_TURNS),
                (int) rest.number("decidedAt"),
                rest.texts("inferences"),
                rest.flag("seeksLine"));
    }

    private static CarryOrigin readOrigin(Frame frame) throws UnreadableException {
        byte[] snapshot = frame.bytes(ORIGIN);
        JsonFields prologue = JsonFields.parse(frame.section(PROLOGUE));
        var told = new ArrayList<>(prologue.list("told", json -> readTold(JsonFields.of(json))));
        if (frame.has(PACKED_PROLOGUE)) {
            JsonFields.parseEach(
                    GzipMembers.unpack(frame.section(PACKED_PROLOGUE)), entry -> told.add(readTold(entry)));
        }
        return new CarryOrigin(() -> snapshot, List.copyOf(told), prologue.count("decisions", Integer.MAX_VALUE / 2));
    }

    private static CarryOrigin.Entry readTold(JsonFields entry) throws UnreadableException {
        return new CarryOrigin.Entry(
                entry.has("reply"), entry.optionalText("speaker"), entry.text(entry.has("reply") ? "reply" : "text"));
    }
}
