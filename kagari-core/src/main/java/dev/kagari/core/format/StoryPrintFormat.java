package dev.kagari.core.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.kagari.api.story.Landmark;
import dev.kagari.core.trace.LandmarkPrint;
import dev.kagari.core.trace.PlacePrint;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.StoryPrint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a save knows of its story, as JSON. See docs/save-format.md. */
final class StoryPrintFormat {
    /** More than a story within its own limit of size can have. */
    private static final int MAX_LANDMARKS = 2_000_000;

    private static final Map<String, Landmark.Kind> KINDS =
            Maps.uniqueIndex(List.of(Landmark.Kind.values()), StoryPrintFormat::nameOf);

    private final List<PlacePrint> places = new ArrayList<>();
    private int landmarks;

    private StoryPrintFormat() {}

    static void writeIdentity(JsonGenerator out, StoryPrint story) throws IOException {
        out.writeStringField(story.isDeclared() ? "id" : "name", story.name());
        StoryPrint.Sample sample = story.sample().get().orElse(null);
        if (sample != null) {
            JsonOut.list(out, "texts", sample.texts(), JsonGenerator::writeString);
            JsonOut.list(out, "places", sample.places(), JsonGenerator::writeString);
            JsonOut.list(out, "shared", sample.shared(), JsonGenerator::writeString);
            out.writeNumberField("size", sample.size());
            out.writeNumberField("choices", sample.choices());
        }
    }

    static byte[] write(PlacePrint place) throws IOException {
        return JsonOut.objects(List.of(place), (out, same) -> {
            out.writeStringField("place", place.name());
            writeAll(out, "landmarks", place.landmarks());
        });
    }

    static StoryPrint read(Fields identity, @Nullable ByteBuffer landmarks) throws UnreadableException {
        Optional<StoryPrint.Sample> sample = identity.has("size")
                ? Optional.of(new StoryPrint.Sample(
                        identity.texts("texts"),
                        identity.texts("places"),
                        identity.texts("shared"),
                        identity.count("size", Integer.MAX_VALUE),
                        identity.count("choices", Integer.MAX_VALUE)))
                : Optional.empty();
        return new StoryPrint(
                identity.text(identity.has("id") ? "id" : "name"),
                identity.has("id"),
                () -> sample,
                Suppliers.memoize(() -> landmarks == null ? List.of() : readPlaces(landmarks)));
    }

    /** The trace is the save, and a load can go by that alone if the landmarks cannot be read. */
    private static List<PlacePrint> readPlaces(ByteBuffer section) {
        var reader = new StoryPrintFormat();
        try {
            Fields.parseEach(Packing.unpack(section), reader::readPlace);
            return List.copyOf(reader.places);
        } catch (UnreadableException e) {
            return List.of();
        }
    }

    private PlacePrint readPlace(Fields fields) throws UnreadableException {
        String name = fields.text("place");
        var place = new PlacePrint(name, fields.list("landmarks", json -> readLandmark(Fields.of(json), name, false)));
        if (place.landmarks().isEmpty() || place.landmarks().get(0).kind() != Landmark.Kind.PLACE) {
            throw Fields.wrong("landmarks");
        }
        places.add(place);
        return place;
    }

    private LandmarkPrint readLandmark(Fields fields, String place, boolean isOption) throws UnreadableException {
        Landmark.Kind kind = KINDS.get(fields.text("kind"));
        if (kind == null || isOption != (kind == Landmark.Kind.OPTION) || ++landmarks > MAX_LANDMARKS) {
            throw Fields.wrong("a landmark");
        }
        return new LandmarkPrint(
                kind,
                fields.text("id"),
                place,
                fields.list("before", TraceFormat::readPrint),
                fields.has("text") ? TraceFormat.readPrint(fields.any("text")) : Print.of(""),
                fields.list("after", TraceFormat::readPrint),
                fields.list("readers", TraceFormat::readPrint),
                fields.texts("logic"),
                requireNonNullElse(fields.optionalText("condition"), ""),
                requireNonNullElse(fields.optionalText("shape"), ""),
                requireNonNullElse(fields.optionalText("stable"), ""),
                fields.flag("twin"),
                isOption ? List.of() : fields.list("options", json -> readLandmark(Fields.of(json), place, true)));
    }

    private static void writeAll(JsonGenerator out, String name, List<LandmarkPrint> all) throws IOException {
        JsonOut.list(
                out, name, all, (same, landmark) -> JsonOut.object(out, landmark, StoryPrintFormat::writeLandmark));
    }

    private static void writeLandmark(JsonGenerator out, LandmarkPrint landmark) throws IOException {
        out.writeStringField("kind", nameOf(landmark.kind()));
        out.writeStringField("id", landmark.id());
        JsonOut.list(out, "before", landmark.before(), TraceFormat::writePrint);
        JsonOut.optional(
                out, "text", landmark.text().isBlank() ? null : landmark.text().code());
        JsonOut.list(out, "after", landmark.after(), TraceFormat::writePrint);
        JsonOut.list(out, "readers", landmark.readers(), TraceFormat::writePrint);
        JsonOut.list(out, "logic", landmark.logic(), JsonGenerator::writeString);
        JsonOut.optional(out, "condition", landmark.condition().isEmpty() ? null : landmark.condition());
        JsonOut.optional(out, "shape", landmark.shape().isEmpty() ? null : landmark.shape());
        JsonOut.optional(out, "stable", landmark.stableId().isEmpty() ? null : landmark.stableId());
        if (landmark.hasTwin()) {
            out.writeBooleanField("twin", true);
        }
        writeAll(out, "options", landmark.options());
    }

    private static String nameOf(Landmark.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
