package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kagari.api.backport.Bytes;
import dev.kagari.api.storage.Key;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A save as its differences from an earlier whole one, its base. See docs/save-format.md. */
public final class DeltaFormat {
    private static final String BASE = "BASE";
    private static final String DIFFERENCES = "DIFF";
    /** A packed section begins with its length, which changes whenever it grows. */
    private static final int HEAD = Long.BYTES;

    /** A whole save, taken apart, under the name of its file. */
    public static final class Base {
        private final String name;
        private final Frame frame;
        private final int checksum;

        public Base(String name, byte[] plain) throws UnreadableException {
            this.name = name;
            frame = Frame.parse(plain);
            requireWhole(frame);
            frame.sections().remove(StampFormat.SECTION);
            var crc = new CRC32();
            frame.sections().values().forEach(section -> crc.update(section.duplicate()));
            checksum = (int) crc.getValue();
        }
    }

    private DeltaFormat() {}

    public static byte[] encode(byte[] whole, Base base) throws IOException, UnreadableException {
        Frame save = Frame.parse(whole);
        var delta = new Frame(3);
        var differences = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new DeflaterOutputStream(differences))) {
            out.writeInt(save.version());
            for (var section : save.sections().entrySet()) {
                if (EnvelopeFormat.SECTIONS.contains(section.getKey())) {
                    delta.with(section.getKey(), section.getValue());
                } else {
                    out.write(section.getKey().getBytes(ISO_8859_1));
                    writeDifference(out, section.getValue(), sectionOf(base, section.getKey()));
                }
            }
        }
        byte[] name = base.name.getBytes(ISO_8859_1);
        return delta.with(
                        BASE,
                        ByteBuffer.allocate(Integer.BYTES + name.length)
                                .putInt(base.checksum)
                                .put(name)
                                .array())
                .with(DIFFERENCES, differences.toByteArray())
                .toBytes();
    }

    /** The name of the base's file, which is in the same folder. Empty for a whole save. */
    public static Optional<String> baseNameIn(byte[] plain) throws UnreadableException {
        return baseNameIn(Frame.parse(plain));
    }

    static Optional<String> baseNameIn(Frame frame) throws UnreadableException {
        if (!frame.has(BASE)) {
            return Optional.empty();
        }
        byte[] reference = frame.bytes(BASE);
        String name = new String(reference, ISO_8859_1).substring(Math.min(reference.length, Integer.BYTES));
        if (!Key.isSegment(name)) {
            throw JsonFields.wrong("the save that it builds on");
        }
        return Optional.of(name);
    }

    static void requireWhole(Frame frame) throws UnreadableException {
        Optional<String> base = baseNameIn(frame);
        if (base.isPresent()) {
            throw lacksBase(base.get());
        }
    }

    public static UnreadableException lacksBase(String name) {
        return UnreadableException.damaged(
                "it holds only the changes since the autosave " + name + ", which is missing or damaged");
    }

    static void requireBuiltOn(Frame delta, Base base) throws UnreadableException {
        if (delta.section(BASE).getInt() != base.checksum) {
            throw lacksBase(base.name);
        }
    }

    /** The whole save. */
    public static byte[] apply(byte[] plain, Base base) throws UnreadableException {
        Frame delta = Frame.parse(plain);
        requireBuiltOn(delta, base);
        try (var in = new DataInputStream(new InflaterInputStream(JsonFields.streamOf(delta.section(DIFFERENCES))))) {
            var whole = new Frame(in.readInt());
            delta.sections().forEach((name, content) -> {
                if (EnvelopeFormat.SECTIONS.contains(name)) {
                    whole.with(name, content);
                }
            });
            for (byte[] name = Bytes.readAtMost(in, 4); name.length > 0; name = Bytes.readAtMost(in, 4)) {
                String section = new String(name, ISO_8859_1);
                if (whole.has(section) || whole.sections().size() == Frame.MAX_SECTIONS) {
                    throw new IOException();
                }
                whole.with(section, readDifference(in, sectionOf(base, section), Frame.MAX_BYTES - whole.size()));
            }
            return whole.toBytes();
        } catch (IOException e) {
            throw JsonFields.wrong("its changes");
        }
    }

    private static ByteBuffer sectionOf(Base base, String name) {
        return base.frame.sections().getOrDefault(name, ByteBuffer.allocate(0));
    }

    /** A head, bytes that the old section has after its own head, new bytes, and bytes that end the old one too. */
    private static void writeDifference(DataOutputStream out, ByteBuffer now, ByteBuffer old) throws IOException {
        int head = Math.min(HEAD, now.limit());
        int most = Math.max(0, Math.min(now.limit(), old.limit()) - head);
        int start = 0;
        while (start + Long.BYTES <= most && now.getLong(head + start) == old.getLong(head + start)) {
            start += Long.BYTES;
        }
        int end = 0;
        while (start + end + Long.BYTES <= most
                && now.getLong(now.limit() - end - Long.BYTES) == old.getLong(old.limit() - end - Long.BYTES)) {
            end += Long.BYTES;
        }
        out.writeInt(now.limit());
        out.writeInt(start);
        out.writeInt(end);
        out.write(now.array(), now.arrayOffset(), head);
        out.write(now.array(), now.arrayOffset() + head + start, now.limit() - head - start - end);
    }

    private static byte[] readDifference(DataInputStream in, ByteBuffer old, long room) throws IOException {
        int length = in.readInt();
        int start = in.readInt();
        int end = in.readInt();
        int head = Math.min(HEAD, length);
        if (length < 0
                || length > room
                || start < 0
                || end < 0
                || (long) start + end > Math.max(0, Math.min(length, old.limit()) - head)) {
            throw new IOException();
        }
        byte[] section = new byte[length];
        in.readFully(section, 0, head);
        in.readFully(section, head + start, length - head - start - end);
        System.arraycopy(old.array(), old.arrayOffset() + Math.min(head, old.limit()), section, head, start);
        System.arraycopy(old.array(), old.arrayOffset() + old.limit() - end, section, length - end, end);
        return section;
    }
}
