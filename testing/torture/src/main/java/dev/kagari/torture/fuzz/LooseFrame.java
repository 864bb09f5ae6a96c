package dev.kagari.torture.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/**
 * Turns a fuzzer's bytes into a stored file that passes its checksum. Bytes that begin as Kagari's files do keep their
 * own framing. Any others are sections with no lengths to get wrong: each is a line {@code @@NAME} and its content.
 */
final class LooseFrame {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'K', 'A', 'G', 'A', 'R', 'I', '\n'};
    private static final int HEAD = SIGNATURE.length + Integer.BYTES;
    private static final int NAME = 4;
    private static final String BREAK = "\n@@";
    private static final int LINEAGE_BYTES = 8 + 32 * 12;

    private LooseFrame() {}

    static byte[] toFile(byte[] input) throws IOException {
        byte[] file = input.length >= HEAD && input[0] == SIGNATURE[0] ? input.clone() : framed(input);
        var checksum = new CRC32();
        checksum.update(file, 0, file.length - Integer.BYTES);
        return ByteBuffer.wrap(file)
                .putInt(file.length - Integer.BYTES, (int) checksum.getValue())
                .array();
    }

    /** The loose form of a valid file. */
    static byte[] of(byte[] file) {
        var loose = new StringBuilder();
        ByteBuffer in = ByteBuffer.wrap(file, HEAD, file.length - HEAD - Integer.BYTES);
        while (in.hasRemaining()) {
            String name = new String(file, in.position(), NAME, ISO_8859_1);
            int length = in.position(in.position() + NAME).getInt();
            String content = new String(file, in.position(), length, ISO_8859_1);
            in.position(in.position() + length);
            loose.append(BREAK + name + "\n").append(name.equals("LINE") ? content.replaceAll("\0+\\z", "") : content);
        }
        return loose.toString().getBytes(ISO_8859_1);
    }

    private static byte[] framed(byte[] input) throws IOException {
        var file = new ByteArrayOutputStream();
        var out = new DataOutputStream(file);
        out.write(SIGNATURE);
        out.writeInt(2);
        for (String section : Splitter.on(BREAK).split(new String(input, ISO_8859_1))) {
            if (section.length() > NAME) {
                String name = section.substring(0, NAME);
                byte[] content = contentOf(name, section.substring(NAME + 1).getBytes(ISO_8859_1));
                out.writeBytes(name.equals("pack") ? "PACK" : name);
                out.writeInt(content.length);
                out.write(content);
            }
        }
        out.writeInt(0);
        return file.toByteArray();
    }

    /** A lineage is padded, and {@code pack} is a {@code PACK} that is yet to be compressed. */
    private static byte[] contentOf(String name, byte[] given) throws IOException {
        if (name.equals("pack")) {
            var packed = new ByteArrayOutputStream();
            new DataOutputStream(packed).writeLong(given.length);
            try (var out = new GZIPOutputStream(packed)) {
                out.write(given);
            }
            return packed.toByteArray();
        }
        return name.equals("LINE") ? Arrays.copyOf(given, Math.max(given.length, LINEAGE_BYTES)) : given;
    }
}
