package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Divergence;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.story.Opening;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Save;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Saves as bytes. See docs/save-format.md. */
public final class SaveFormat {
    private static final String INFO = "INFO";
    private static final String LINEAGE = "LINE";
    private static final String STORY = "STRY";
    private static final String LEGS = "LEGS";
    private static final String PACKED_LEGS = "PACK";
    private static final String THUMBNAIL = "THMB";
    private static final String SNAPSHOT = "SNAP";
    private static final String IMPORTED = "IMPT";
    private static final String DELETED = "GONE";

    private static final int LINEAGE_BYTES = Long.BYTES + Lineage.BRANCHES * (Long.BYTES + Integer.BYTES);

    private SaveFormat() {}

    static byte[] encode(Save save, byte[] packedLegs, byte[] legs) throws IOException {
        Recording recording = save.recording();
        Frame frame = new Frame()
                .with(INFO, JsonOut.objects(List.of(save.envelope()), SaveFormat::writeInfo))
                .with(LINEAGE, encode(save.envelope().lineage()))
                .with(STORY, JsonOut.objects(List.of(save), SaveFormat::writeStory))
                .with(LEGS, legs);
        if (packedLegs.length > 0) {
            frame.with(PACKED_LEGS, packedLegs);
        }
        Thumbnail thumbnail = save.envelope().info().thumbnail();
        if (thumbnail != null) {
            frame.with(THUMBNAIL, thumbnail.png());
        }
        if (recording.bookmark() != null) {
            frame.with(SNAPSHOT, recording.bookmark().snapshot().bytes());
        }
        return (save.imported() ? frame.with(IMPORTED, new byte[0]) : frame).toBytes();
    }

    /** What takes the place of a deleted autosave. */
    public static byte[] tombstone() throws IOException {
        return new Frame().with(DELETED, new byte[0]).toBytes();
    }

    /** The same save, with whatever this version does not know of it, marked as coming from outside. */
    public static byte[] markImported(byte[] bytes) throws UnreadableException, IOException {
        return Frame.parse(bytes).with(IMPORTED, new byte[0]).toBytes();
    }

    /** Checks the whole file and reads only its envelope. Empty for a tombstone. */
    public static Optional<Envelope> envelope(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        return frame.has(DELETED) ? Optional.empty() : Optional.of(readEnvelope(frame));
    }

    public static Save decode(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        Envelope envelope = readEnvelope(frame);
        Fields story = Fields.parse(frame.section(STORY));
        Fields streams = story.object("streams");
        var opening = new Opening(
                wideNumber(story, "seed"),
                story.optionalText("entry"),
                story.list("arguments", ValueFormat::read),
                ValueFormat.readAll(story.object("startingVariables")),
                streams.each(name -> wideNumber(streams, name)));
        Trace trace = TraceFormat.read(
                opening, frame.has(PACKED_LEGS) ? frame.section(PACKED_LEGS) : null, frame.section(LEGS));
        var recording = new Recording(
                story.text("engine"),
                story.text("scriptHash"),
                trace,
                story.has("snapshot") ? readBookmark(story.object("snapshot"), trace, frame.section(SNAPSHOT)) : null,
                ValueFormat.readAll(story.object("variables")));
        return new Save(envelope, recording, frame.has(IMPORTED), story.optionalText("exitHandler"));
    }

    private static void writeInfo(JsonGenerator out, Envelope envelope) throws IOException {
        SlotInfo info = envelope.info();
        out.writeStringField("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()));
        writeCaption(out, new Caption(info.speaker(), info.text()));
        out.writeNumberField("decisions", envelope.decisions());
        out.writeNumberField("steps", envelope.steps());
    }

    private static Envelope readEnvelope(Frame frame) throws UnreadableException {
        if (!frame.has(INFO)) {
            throw new UnreadableException(Divergence.Unreadable.Reason.NOT_A_SAVE, "it is another of Kagari's files");
        }
        Fields info = Fields.parse(frame.section(INFO));
        try {
            return new Envelope(
                    readLineage(frame.section(LINEAGE)),
                    new SlotInfo(
                            OffsetDateTime.parse(info.text("time")),
                            info.optionalText("speaker"),
                            info.text("text"),
                            frame.has(THUMBNAIL)
                                    ? Thumbnail.ofPng(bytesOf(frame.section(THUMBNAIL)))
                                            .orElse(null)
                                    : null),
                    info.count("decisions", Integer.MAX_VALUE),
                    info.count("steps", Integer.MAX_VALUE));
        } catch (DateTimeParseException e) {
            throw Fields.wrong("time");
        }
    }

    /** Always of one size, however many branches it has. */
    private static byte[] encode(Lineage lineage) {
        ByteBuffer out = ByteBuffer.allocate(LINEAGE_BYTES).putLong(lineage.playthrough());
        lineage.points().forEach(point -> out.putLong(point.branch()).putInt(point.count()));
        return out.array();
    }

    private static Lineage readLineage(ByteBuffer in) throws UnreadableException {
        if (in.remaining() != LINEAGE_BYTES) {
            throw Fields.wrong("the lineage");
        }
        long playthrough = in.getLong();
        var points = new ArrayList<Lineage.Point>();
        while (in.hasRemaining()) {
            var point = new Lineage.Point(in.getLong(), in.getInt());
            if (point.count() > 0) {
                points.add(point);
            }
        }
        if (points.isEmpty()) {
            throw Fields.wrong("the lineage");
        }
        return new Lineage(playthrough, points);
    }

    private static void writeStory(JsonGenerator out, Save save) throws IOException {
        Recording recording = save.recording();
        Opening opening = recording.trace().opening();
        out.writeStringField("engine", recording.engine());
        out.writeStringField("scriptHash", recording.scriptHash());
        // As text, because many languages read JSON's numbers into 53 bits.
        out.writeStringField("seed", Long.toString(opening.seed()));
        JsonOut.optional(out, "entry", opening.entry());
        JsonOut.list(out, "arguments", opening.arguments(), ValueFormat::write);
        JsonOut.map(out, "startingVariables", opening.variables(), ValueFormat::write);
        JsonOut.map(out, "streams", opening.streams(), (same, key) -> same.writeString(key.toString()));
        JsonOut.optional(out, "exitHandler", save.exitHandler());
        JsonOut.map(out, "variables", recording.variables(), ValueFormat::write);
        Bookmark bookmark = recording.bookmark();
        if (bookmark != null) {
            out.writeObjectFieldStart("snapshot");
            out.writeNumberField("leg", bookmark.leg());
            writeCaption(out, bookmark.caption());
            out.writeEndObject();
        }
    }

    private static Bookmark readBookmark(Fields bookmark, Trace trace, ByteBuffer section) throws UnreadableException {
        byte[] snapshot = bytesOf(section);
        return new Bookmark(
                bookmark.count("leg", trace.legs().size()),
                new Caption(bookmark.optionalText("speaker"), bookmark.text("text")),
                () -> snapshot);
    }

    private static void writeCaption(JsonGenerator out, Caption caption) throws IOException {
        JsonOut.optional(out, "speaker", caption.speaker());
        out.writeStringField("text", caption.text());
    }

    private static byte[] bytesOf(ByteBuffer section) {
        byte[] bytes = new byte[section.remaining()];
        section.get(bytes);
        return bytes;
    }

    private static long wideNumber(Fields fields, String name) throws UnreadableException {
        try {
            return Long.parseLong(fields.text(name));
        } catch (NumberFormatException e) {
            throw Fields.wrong(name);
        }
    }
}
