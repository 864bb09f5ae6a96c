package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kagari.api.Divergence.Unreadable.Reason;
import dev.kagari.api.backport.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** What every stored file is: a signature, a version, named sections and a checksum. See docs/save-format.md. */
public final class Frame {
    private static final int NEWEST_VERSION = 3;
    public static final int MAX_BYTES = 128 << 20;

    private static final byte[] SIGNATURE = {(byte) 0x89, 'K', 'A', 'G', 'A', 'R', 'I', '\n'};
    private static final int HEAD = SIGNATURE.length + Integer.BYTES;
    private static final int NAME = 4;
    static final int MAX_SECTIONS = 256;

    private final Map<String, ByteBuffer> sections = new LinkedHashMap<>();

    private final int version;

    Frame(int version) {
        this.version = version;
    }

    /** Whether the first section has this name. It checks nothing else. */
    static boolean beginsWith(byte[] bytes, String section) {
        return Bytes.hasAt(bytes, HEAD, section.getBytes(ISO_8859_1));
    }

    Frame with(String name, byte[] content) {
        return with(name, ByteBuffer.wrap(content));
    }

    Frame with(String name, ByteBuffer content) {
        sections.put(name, content);
        return this;
    }

    int version() {
        return version;
    }

    Map<String, ByteBuffer> sections() {
        return sections;
    }

    boolean has(String name) {
        return sections.containsKey(name);
    }

    ByteBuffer section(String name) throws UnreadableException {
        ByteBuffer section = sections.get(name);
        if (section == null) {
            throw UnreadableException.damaged("its " + name + " section is missing");
        }
        return section.duplicate();
    }

    byte[] bytes(String name) throws UnreadableException {
        ByteBuffer section = section(name);
        byte[] bytes = new byte[section.remaining()];
        section.get(bytes);
        return bytes;
    }

    long size() {
        long size = (long) HEAD + Integer.BYTES;
        for (ByteBuffer section : sections.values()) {
            size += NAME + Integer.BYTES + section.remaining();
        }
        return size;
    }

    byte[] toBytes() throws IOException {
        long size = size();
        if (size > MAX_BYTES) {
            throw new IOException("The save would be larger than the limit of " + (MAX_BYTES >> 20) + " MiB.");
        }
        ByteBuffer out = ByteBuffer.allocate((int) size).put(SIGNATURE).putInt(version);
        sections.forEach((name, section) ->
                out.put(name.getBytes(ISO_8859_1)).putInt(section.remaining()).put(section.duplicate()));
        return out.putInt(checksum(out.array())).array();
    }

    static Frame parse(byte[] bytes) throws UnreadableException {
        checkSignature(bytes);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        // Before the version, so that a damaged version number is not taken for a newer one.
        if (bytes.length < HEAD + Integer.BYTES || in.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            throw UnreadableException.damaged("its checksum does not match, so it was cut short or altered");
        }
        long version = Integer.toUnsignedLong(in.getInt(SIGNATURE.length));
        if (version > NEWEST_VERSION) {
            throw new UnreadableException(
                    Reason.NEWER_VERSION,
                    "it has save format " + version + ", and this one reads up to " + NEWEST_VERSION);
        } else if (version == 0) {
            throw UnreadableException.damaged("there is no format 0");
        }
        var frame = new Frame((int) version);
        int end = bytes.length - Integer.BYTES;
        for (int at = HEAD; at < end; ) {
            int start = at + NAME + Integer.BYTES;
            int length = start > end ? -1 : in.getInt(start - Integer.BYTES);
            if (length < 0 || length > end - start || frame.sections.size() == MAX_SECTIONS) {
                throw UnreadableException.damaged("its sections do not add up");
            }
            frame.sections.put(new String(bytes, at, NAME, ISO_8859_1), Bytes.slice(in, start, length));
            at = start + length;
        }
        return frame;
    }

    public static void checkSignature(byte[] bytes) throws UnreadableException {
        int length = Math.min(bytes.length, SIGNATURE.length);
        int right = 0;
        int zeros = 0;
        for (int i = 0; i < length; i++) {
            right += bytes[i] == SIGNATURE[i] ? 1 : 0;
            zeros += bytes[i] == 0 ? 1 : 0;
        }
        if (length == 0) {
            throw UnreadableException.damaged("the file has no content");
        } else if (zeros > 0 && zeros + right == length) {
            throw UnreadableException.damaged("it has been filled with zeros");
        } else if (right * 2 <= length) {
            throw new UnreadableException(Reason.NOT_A_SAVE, "it does not begin as Kagari's files do");
        } else if (right < length) {
            throw UnreadableException.damaged("its first bytes were altered");
        }
    }

    private static int checksum(byte[] file) {
        var crc = new CRC32();
        crc.update(file, 0, file.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
