package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.core.save.Stamp;
import dev.kagari.core.util.Murmur3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.stream.Stream;

/** A stamp as a section of a stored file, outside any codec. See docs/save-format.md. */
public final class StampFormat {
    static final String SECTION = "SYNC";
    private static final int MARK = 2 * Long.BYTES;

    private StampFormat() {}

    /** For a file that cannot be taken apart. */
    static Stamp implied(byte[] stored) {
        return implied(Murmur3.of(stored));
    }

    /** Takes the stamp out of a frame. One that has none, or one made for another place or content, gets an implied one. */
    static Stamp takeFrom(Frame frame, String place) {
        ByteBuffer section = frame.sections().remove(SECTION);
        long fingerprint = fingerprint(frame, place);
        if (section == null || section.remaining() < Long.BYTES + MARK || section.getLong() != fingerprint) {
            return implied(fingerprint);
        }
        var own = new Stamp.Mark(section.getLong(), section.getLong());
        var known = new ArrayList<Stamp.Mark>();
        while (section.remaining() >= MARK && known.size() < Stamp.WRITERS) {
            known.add(new Stamp.Mark(section.getLong(), section.getLong()));
        }
        return new Stamp(own, known);
    }

    /** A file that is damaged, or of a newer format, stays as it is. */
    public static byte[] write(byte[] stored, String place, Stamp stamp) throws IOException {
        Frame frame;
        try {
            frame = Frame.parse(stored);
        } catch (UnreadableException e) {
            return stored;
        }
        frame.sections().remove(SECTION);
        ByteBuffer section = ByteBuffer.allocate(
                        Long.BYTES + MARK * (1 + stamp.known().size()))
                .putLong(fingerprint(frame, place));
        Stream.concat(Stream.of(stamp.own()), stamp.known().stream())
                .forEach(mark -> section.putLong(mark.writer()).putLong(mark.count()));
        return frame.with(SECTION, section.array()).toBytes();
    }

    /** For a save that is to be stored as a new write. */
    public static byte[] strip(byte[] bytes) throws IOException {
        try {
            Frame frame = Frame.parse(bytes);
            return frame.sections().remove(SECTION) == null ? bytes : frame.toBytes();
        } catch (UnreadableException e) {
            return bytes;
        }
    }

    private static Stamp implied(long hash) {
        return Stamp.first(new Stamp.Mark(hash, 0));
    }

    private static long fingerprint(Frame frame, String place) {
        var hash = new Murmur3().add(US_ASCII.encode(place));
        frame.sections()
                .forEach((name, content) -> hash.add(US_ASCII.encode(name)).add(content));
        return hash.finish();
    }
}
