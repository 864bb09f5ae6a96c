package dev.kagari.core.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Divergence;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.core.history.JournalSpan;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Lineage;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The sections that every save has. See docs/save-format.md. */
final class EnvelopeFormat {
    static final String INFO = "INFO";
    private static final String LINEAGE = "LINE";
    private static final String THUMBNAIL = "THMB";
    private static final String SLOT_NAME = "SLOT";
    private static final String GAME_FIELDS = "FLDS";
    static final Set<String> SECTIONS = Set.of(INFO, LINEAGE, THUMBNAIL, SLOT_NAME, GAME_FIELDS);
    static final Set<String> FIELDS = Set.of(
            "time",
            "speaker",
            "text",
            "name",
            "story",
            "decisions",
            "steps",
            "moments",
            "span",
            "status",
            "playSeconds");

    private static final int LINEAGE_BYTES = Long.BYTES + Lineage.BRANCHES * (Long.BYTES + Integer.BYTES);

    private EnvelopeFormat() {}

    static Frame begin(int version, Envelope envelope, Map<String, Value> unknown) throws IOException {
        byte[] info = JsonOut.objects(List.of(envelope), (out, same) -> {
            writeInfo(out, envelope);
            JsonOut.fields(out, unknown);
        });
        Frame frame = new Frame(version).with(INFO, info).with(LINEAGE, encode(envelope.lineage()));
        if (!envelope.info().fields().isEmpty()) {
            frame.with(GAME_FIELDS, JsonOut.objects(List.of(envelope.info().fields()), JsonOut::fields));
        }
        return withSlotName(frame, envelope.slotName());
    }

    static Frame withSlotName(Frame frame, String name) throws IOException {
        frame.sections().remove(SLOT_NAME);
        return name.isEmpty() ? frame : frame.with(SLOT_NAME, ValueJson.TAGGED.toBytes(Value.of(name)));
    }

    static void addThumbnail(Frame frame, Envelope envelope) {
        Thumbnail thumbnail = envelope.info().thumbnail();
        if (thumbnail != null) {
            frame.with(THUMBNAIL, thumbnail.png());
        }
    }

    static Envelope read(Frame frame) throws UnreadableException {
        if (!frame.has(INFO)) {
            throw new UnreadableException(Divergence.Unreadable.Reason.NOT_A_SAVE, "it is another of Kagari's files");
        }
        JsonFields info = JsonFields.parse(frame.section(INFO));
        return new Envelope(
                readLineage(frame.section(LINEAGE)),
                new SlotInfo(
                        info.time("time"),
                        info.optionalText("speaker"),
                        info.text("text"),
                        frame.has(THUMBNAIL)
                                ? Thumbnail.ofPng(frame.bytes(THUMBNAIL)).orElse(null)
                                : null,
                        requireNonNullElse(info.optionalText("name"), ""),
                        requireNonNullElse(info.optionalText("story"), ""),
                        frame.has(GAME_FIELDS) ? StateFormat.readFields(frame, GAME_FIELDS) : Map.of(),
                        Duration.ofSeconds(info.has("playSeconds") ? info.count("playSeconds", Integer.MAX_VALUE) : 0)),
                info.count("decisions", Integer.MAX_VALUE),
                info.count("steps", Integer.MAX_VALUE),
                info.has("moments") ? info.count("moments", Integer.MAX_VALUE) : 0,
                info.has("span") ? readSpan(info.object("span")) : null,
                switch (requireNonNullElse(info.optionalText("status"), "")) {
                    case "interim" -> Envelope.Status.INTERIM;
                    case "finished" -> Envelope.Status.FINISHED;
                    default -> Envelope.Status.ORDINARY;
                },
                frame.has(SLOT_NAME)
                        ? ValueStream.one(
                                frame.section(SLOT_NAME), in -> in.value().asText())
                        : "");
    }

    private static void writeInfo(JsonGenerator out, Envelope envelope) throws IOException {
        SlotInfo info = envelope.info();
        out.writeStringField("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()));
        JsonOut.optional(out, "speaker", info.speaker());
        out.writeStringField("text", info.text());
        JsonOut.optional(out, "name", info.name().isEmpty() ? null : info.name());
        JsonOut.optional(out, "story", info.story().isEmpty() ? null : info.story());
        out.writeNumberField("decisions", envelope.decisions());
        out.writeNumberField("steps", envelope.steps());
        if (info.playTime().getSeconds() > 0) {
            out.writeNumberField("playSeconds", Math.min(info.playTime().getSeconds(), Integer.MAX_VALUE));
        }
        if (envelope.moments() > 0) {
            out.writeNumberField("moments", envelope.moments());
        }
        if (envelope.status() != Envelope.Status.ORDINARY) {
            out.writeStringField("status", envelope.status().name().toLowerCase(Locale.ROOT));
        }
        JournalSpan span = envelope.span();
        if (span != null) {
            out.writeObjectFieldStart("span");
            out.writeStringField("run", Long.toString(span.run()));
            out.writeNumberField("oldest", span.oldest());
            out.writeNumberField("current", span.current());
            out.writeNumberField("newest", span.newest());
            out.writeEndObject();
        }
    }

    private static JournalSpan readSpan(JsonFields fields) throws UnreadableException {
        var span = new JournalSpan(
                fields.wideNumber("run"), fields.number("oldest"), fields.number("current"), fields.number("newest"));
        if (span.oldest() < 0 || span.oldest() > span.current() || span.current() > span.newest()) {
            throw JsonFields.wrong("span");
        }
        return span;
    }

    /** Always of one size, however many branches it has. */
    private static byte[] encode(Lineage lineage) {
        ByteBuffer out = ByteBuffer.allocate(LINEAGE_BYTES).putLong(lineage.playthrough());
        lineage.points().forEach(point -> out.putLong(point.branch()).putInt(point.count()));
        return out.array();
    }

    private static Lineage readLineage(ByteBuffer in) throws UnreadableException {
        if (in.remaining() != LINEAGE_BYTES) {
            throw JsonFields.wrong("the lineage");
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
            throw JsonFields.wrong("the lineage");
        }
        return new Lineage(playthrough, points);
    }
}
