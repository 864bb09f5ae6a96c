package dev.kagari.core.format;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.diff.Patch;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of a persisted history as bytes. See docs/save-format.md. */
public final class StepsFormat {
    private static final String BACK = "UNDO";
    private static final String FORWARD = "REDO";
    private static final String PIECES = "PCES";
    private static final int PIECE_HEAD = 4 * Long.BYTES + Integer.BYTES;

    /** Both ways between two neighbouring moments. */
    public record Patches(Patch back, Patch forward) {}

    /** A piece within a pack: the four numbers that would be its key, and its own bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Packed(long run, long first, long last, long parent, byte[] plain) {}

    private StepsFormat() {}

    public static byte[] pack(List<Packed> pieces) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(pieces.stream()
                .mapToInt(piece -> PIECE_HEAD + piece.plain.length)
                .sum());
        pieces.forEach(piece -> out.putLong(piece.run)
                .putLong(piece.first)
                .putLong(piece.last)
                .putLong(piece.parent)
                .putInt(piece.plain.length)
                .put(piece.plain));
        return new Frame(2).with(PIECES, out.array()).toBytes();
    }

    public static List<Packed> unpack(byte[] bytes) throws UnreadableException {
        var pieces = new ArrayList<Packed>();
        for (ByteBuffer in = Frame.parse(bytes).section(PIECES); in.hasRemaining(); ) {
            int length = in.remaining() < PIECE_HEAD ? -1 : in.getInt(in.position() + PIECE_HEAD - Integer.BYTES);
            if (length < 0 || length > in.remaining() - PIECE_HEAD) {
                throw JsonFields.wrong("the length of a piece");
            }
            var piece = new Packed(in.getLong(), in.getLong(), in.getLong(), in.getLong(), new byte[in.getInt()]);
            if (piece.first < 0 || piece.last < piece.first) {
                throw JsonFields.wrong("the steps of a piece");
            }
            in.get(piece.plain);
            pieces.add(piece);
        }
        return pieces;
    }

    /** Reads all of a piece or a pack. */
    public static void check(byte[] bytes) throws UnreadableException {
        if (!Frame.beginsWith(bytes, PIECES)) {
            decode(bytes);
            return;
        }
        for (Packed piece : unpack(bytes)) {
            decode(piece.plain);
        }
    }

    public static byte[] encode(List<Patches> steps) throws IOException {
        Frame frame = new Frame(2)
                .with(BACK, JsonOut.objects(steps, (out, step) -> PatchFormat.writeFields(out, step.back())))
                .with(FORWARD, JsonOut.objects(steps, (out, step) -> PatchFormat.writeFields(out, step.forward())));
        Limits.checkSize(frame.size());
        return frame.toBytes();
    }

    public static List<Patches> decode(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        List<Patch> back = ValueStream.each(frame.section(BACK), PatchFormat::read);
        List<Patch> forward = ValueStream.each(frame.section(FORWARD), PatchFormat::read);
        if (back.size() != forward.size()) {
            throw JsonFields.wrong("the number of its steps");
        }
        return IntStream.range(0, back.size())
                .mapToObj(i -> new Patches(back.get(i), forward.get(i)))
                .collect(toImmutableList());
    }
}
