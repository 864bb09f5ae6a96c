package dev.kagari.core.format;

import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Saves of either kind as bytes. See docs/save-format.md. */
public final class SaveFormat {
    private static final String DELETED = "GONE";

    private SaveFormat() {}

    /** What takes the place of a deleted autosave. */
    public static byte[] tombstone() throws IOException {
        return new Frame(1).with(DELETED, new byte[0]).toBytes();
    }

    /** The same save, with whatever this version does not know of it, marked as coming from outside. */
    public static byte[] markImported(byte[] bytes) throws UnreadableException, IOException {
        Frame frame = Frame.parse(bytes);
        return StateFormat.isIn(frame)
                ? bytes
                : frame.with(StoryFormat.IMPORTED, new byte[0]).toBytes();
    }

    /** Checks the signature, version and checksum that every stored file has. */
    public static void check(byte[] bytes) throws UnreadableException {
        Frame.parse(bytes);
    }

    static Content contentOf(Frame frame) throws UnreadableException {
        Optional<String> base = DeltaFormat.baseNameIn(frame);
        if (base.isPresent()) {
            return new Content.Unreadable(DeltaFormat.lacksBase(base.get()).problem(), EnvelopeFormat.read(frame));
        }
        return frame.has(DELETED) ? new Content.Tombstone() : new Content.Valid(EnvelopeFormat.read(frame));
    }

    public static FullSave decode(byte[] bytes) throws UnreadableException {
        return decode(Frame.parse(bytes));
    }

    /** Empty for a tombstone. */
    public static Optional<FullSave> decodeUnlessDeleted(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        return frame.has(DELETED) ? Optional.empty() : Optional.of(decode(frame));
    }

    private static FullSave decode(Frame frame) throws UnreadableException {
        return decode(EnvelopeFormat.read(frame), frame, null);
    }

    static FullSave decode(Envelope envelope, Frame frame, @Nullable String hashInPlay) throws UnreadableException {
        DeltaFormat.requireWhole(frame);
        try {
            return new FullSave(
                    envelope, StateFormat.isIn(frame) ? StateFormat.read(frame) : StoryFormat.read(frame, hashInPlay));
        } catch (OutOfMemoryError e) {
            // What was built so far is garbage now, so the game can go on.
            throw UnreadableException.outOfMemory();
        }
    }

    /** The oldest format that can hold a story's save, which is the one that it is written in. */
    static int versionOf(SaveBody.Replay body) {
        return body.recording().trace().origin() == null ? 1 : 2;
    }

    public static int versionOf(byte[] plain) throws UnreadableException {
        return Frame.parse(plain).version();
    }

    /** A valid save, with the name of the slot that it is going to; the empty text for a slot that has none. */
    public static byte[] withSlotName(byte[] plain, String name) throws IOException {
        try {
            return EnvelopeFormat.withSlotName(Frame.parse(plain), name).toBytes();
        } catch (UnreadableException e) {
            throw new IOException(e.problem().describe(), e);
        }
    }
}
