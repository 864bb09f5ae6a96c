package dev.kagari.core.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.util.Lazy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a save knows of its story, as JSON. See docs/save-format.md. */
final class FingerprintFormat {
    /** More than a story within its own limit of size can have. */
    private static final int MAX_LANDMARKS = 2_000_000;

    private static final Map<String, Landmark.Kind> KINDS =
            Stream.of(Landmark.Kind.values()).collect(toMap(FingerprintFormat::nameOf, kind -> kind));

    private final List<PlaceFingerprint> places = new ArrayList<>();
    private int landmarks;

    private FingerprintFormat() {}

    static void writeIdentity(JsonGenerator out, StoryFingerprint story) throws IOException {
        out.writeStringField(story.isDeclared() ? "id" : "name", story.name());
        StoryFingerprint.Sample sample = story.sample().get().orElse(null);
        if (sample != null) {
            JsonOut.list(out, "texts", sample.texts(), JsonGenerator::writeString);
            JsonOut.list(out, "places", sample.places(), JsonGenerator::writeString);
            JsonOut.list(out, "shared", sample.shared(), JsonGenerator::writeString);
            out.writeNumberField("size", sample.size());
            out.writeNumberField("choices", sample.choices());
        }
    }

    static byte[] write(PlaceFingerprint place) throws IOException {
        return JsonOut.objects(List.of(place), (out, same) -> {
            out.writeStringField("place", place.name());
            writeAll(out, "landmarks", place.landmarks());
        });
    }

    static StoryFingerprint read(JsonFields identity, @Nullable ByteBuffer landmarks) throws UnreadableException {
        Optional<StoryFingerprint.Sample> sample = identity.has("size")
                ? Optional.of(new StoryFingerprint.Sample(
                        identity.texts("texts"),
                        identity.texts("places"),
                        identity.texts("shared"),
                        identity.count("size", Integer.MAX_VALUE),
                        identity.count("choices", Integer.MAX_VALUE)))
                : Optional.empty();
        return new StoryFingerprint(
                identity.text(identity.has("id") ? "id" : "name"),
                identity.has("id"),
                () -> sample,
                new Lazy<>(() -> landmarks == null ? List.of() : readPlaces(landmarks)));
    }

    /** The trace is the save, and a load can go by that alone if the landmarks cannot be read. */
    private static List<PlaceFingerprint> readPlaces(ByteBuffer section) {
        var reader = new FingerprintFormat();
        try {
            JsonFields.parseEach(GzipMembers.unpack(section), reader::readPlace);
            return List.copyOf(reader.places);
        } catch (UnreadableException e) {
            return List.of();
        }
    }

    private PlaceFingerprint readPlace(JsonFields fields) throws UnreadableException {
        String name = fields.text("place");
        var place = new PlaceFingerprint(
                name, fields.list("landmarks", json -> readLandmark(JsonFields.of(json), name, false)));
        if (place.landmarks().isEmpty() || place.landmarks().get(0).kind() != Landmark.Kind.PLACE) {
            throw JsonFields.wrong("landmarks");
        }
        places.add(place);
        return place;
    }

    private LandmarkFingerprint readLandmark(JsonFields fields, String place, boolean isOption)
            throws UnreadableException {
        Landmark.Kind kind = KINDS.get(fields.text("kind"));
        if (kind == null || isOption != (kind == Landmark.Kind.OPTION) || ++landmarks > MAX_LANDMARKS) {
            throw JsonFields.wrong("a landmark");
        }
        return new LandmarkFingerprint(
                kind,
                fields.text("id"),
                place,
                fields.list("before", TraceFormat::readPrint),
                fields.has("text") ? TraceFormat.readPrint(fields.any("text")) : TextFingerprint.of(""),
                fields.list("after", TraceFormat::readPrint),
                fields.list("readers", TraceFormat::readPrint),
                fields.texts("logic"),
                requireNonNullElse(fields.optionalText("condition"), ""),
                requireNonNullElse(fields.optionalText("shape"), ""),
                requireNonNullElse(fields.optionalText("stable"), ""),
                fields.flag("twin"),
                isOption ? List.of() : fields.list("options", json -> readLandmark(JsonFields.of(json), place, true)));
    }

    private static void writeAll(JsonGenerator out, String name, List<LandmarkFingerprint> all) throws IOException {
        JsonOut.list(
                out, name, all, (same, landmark) -> JsonOut.object(out, landmark, FingerprintFormat::writeLandmark));
    }

    private static void writeLandmark(JsonGenerator out, LandmarkFingerprint landmark) throws IOException {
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
        if (landmark.hasLookalike()) {
            out.writeBooleanField("twin", true);
        }
        writeAll(out, "options", landmark.options());
    }

    private static String nameOf(Landmark.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
