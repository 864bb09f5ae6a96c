package dev.kagari.api.backport;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The methods of arrays, buffers and input streams that came after Java 8. */
public final class Bytes {
    private static final int BUFFER = 8192;

    private Bytes() {}

    /** As {@code InputStream.readNBytes}. */
    public static byte[] readAtMost(InputStream in, int most) throws IOException {
        var read = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER];
        while (read.size() < most) {
            int count = in.read(buffer, 0, Math.min(BUFFER, most - read.size()));
            if (count < 0) {
                break;
            }
            read.write(buffer, 0, count);
        }
        return read.toByteArray();
    }

    public static boolean hasAt(byte[] bytes, int offset, byte[] expected) {
        return bytes.length >= offset + expected.length
                && ByteBuffer.wrap(bytes, offset, expected.length).equals(ByteBuffer.wrap(expected));
    }

    /** A part of a buffer that has an array. */
    public static ByteBuffer slice(ByteBuffer whole, int start, int length) {
        return ByteBuffer.wrap(whole.array(), whole.arrayOffset() + start, length)
                .slice();
    }

    /** Through {@link Buffer}, since Android 8 has none of the overrides in its subclasses. */
    public static void moveTo(Buffer buffer, int position) {
        buffer.position(position);
    }
}
