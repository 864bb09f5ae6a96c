package dev.kagari.core.format;

import static java.util.Objects.requireNonNull;

import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.util.Lazy;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bytes of a stored value. They are taken apart once: first the stamp and the envelope, and for a load the body. */
public final class SaveImage {
    /** {@code frame} is null if the value cannot be taken apart. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Parsed(
            Content content,
            Stamp stamp,
            boolean isStamped,
            byte[] plain,
            @Nullable Frame frame) {}

    private final byte[] stored;
    private final Supplier<Parsed> parsed;

    /** {@code place} is what the value's stamp must have been made for. */
    public SaveImage(byte[] stored, Codecs codecs, String place) {
        this.stored = stored;
        parsed = new Lazy<>(() -> parse(stored, codecs, place));
    }

    /** Empty unless it holds only its differences from another save, and so cannot be read by itself. */
    public Optional<String> baseName() {
        Frame frame = parsed.get().frame;
        try {
            return frame == null ? Optional.empty() : DeltaFormat.baseNameIn(frame);
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    /** The same write as a whole save, as it would be stored. */
    public SaveImage onTopOf(DeltaFormat.Base base, Codecs codecs, String place)
            throws IOException, UnreadableException {
        byte[] whole = codecs.seal(DeltaFormat.apply(parsed.get().plain, base));
        return new SaveImage(StampFormat.write(whole, place, stamp()), codecs, place);
    }

    public byte[] stored() {
        return stored;
    }

    public Content content() {
        return parsed.get().content;
    }

    public Stamp stamp() {
        return parsed.get().stamp;
    }

    /** Whether its writer keeps stamps. */
    public boolean isStamped() {
        return parsed.get().isStamped;
    }

    /** A save's bytes with the codecs undone. */
    public byte[] plain() throws UnreadableException {
        envelope();
        return parsed.get().plain;
    }

    public FullSave decode() throws UnreadableException {
        return decodeFor(null);
    }

    /** For a load on the story with this hash, which may not need all of a long trace. */
    public FullSave decodeFor(@Nullable String storyHash) throws UnreadableException {
        return SaveFormat.decode(envelope(), requireNonNull(parsed.get().frame), storyHash);
    }

    public int version() {
        return requireNonNull(parsed.get().frame).version();
    }

    public Envelope envelope() throws UnreadableException {
        if (content() instanceof Content.Unreadable unreadable) {
            throw new UnreadableException(
                    unreadable.problem().reason(), unreadable.problem().detail());
        }
        return content().envelopeIfReadable().orElseThrow();
    }

    private static Parsed parse(byte[] stored, Codecs codecs, String place) {
        Frame outer;
        try {
            outer = Frame.parse(stored);
        } catch (UnreadableException e) {
            return new Parsed(new Content.Unreadable(e.problem()), StampFormat.implied(stored), false, stored, null);
        }
        boolean isStamped = outer.has(StampFormat.SECTION);
        Stamp stamp = StampFormat.takeFrom(outer, place);
        byte[] plain = stored;
        Frame frame = null;
        try {
            plain = codecs.open(stored);
            frame = plain == stored ? outer : Frame.parse(plain);
            return new Parsed(SaveFormat.contentOf(frame), stamp, isStamped, plain, frame);
        } catch (UnreadableException e) {
            return new Parsed(new Content.Unreadable(e.problem()), stamp, isStamped, plain, frame);
        }
    }
}
