package dev.kagari.api;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.api.backport.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes thumbnails as PNG. ImageIO would make every game depend on {@code java.desktop}, which Android lacks. */
final class Png {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final int SIZE_OFFSET = 16;
    private static final int SUBTRACT_LEFT = 1;

    private Png() {}

    static boolean isThumbnail(byte[] png) {
        return png.length > SIZE_OFFSET + Long.BYTES
                && Bytes.hasAt(png, 0, SIGNATURE)
                && Thumbnail.isAllowed(
                        ByteBuffer.wrap(png).getInt(SIZE_OFFSET),
                        ByteBuffer.wrap(png).getInt(SIZE_OFFSET + Integer.BYTES));
    }

    static byte[] encode(int width, int height, int[] pixels, int toWidth, int toHeight) {
        var compressed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(compressed)) {
            out.write(rows(width, height, pixels, toWidth, toHeight));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var file = new ByteArrayOutputStream();
        file.write(SIGNATURE, 0, SIGNATURE.length);
        // Eight bits each of red, green and blue.
        chunk(
                file,
                "IHDR",
                ByteBuffer.allocate(13)
                        .putInt(toWidth)
                        .putInt(toHeight)
                        .put((byte) 8)
                        .put((byte) 2)
                        .array());
        chunk(file, "IDAT", compressed.toByteArray());
        chunk(file, "IEND", new byte[0]);
        return file.toByteArray();
    }

    /** Each pixel is the mean of those that it covers. */
    private static byte[] rows(int width, int height, int[] pixels, int toWidth, int toHeight) {
        double scale = Math.min((double) width / toWidth, (double) height / toHeight);
        double left = (width - scale * toWidth) / 2;
        double top = (height - scale * toHeight) / 2;
        ByteBuffer rows = ByteBuffer.allocate(toHeight * (1 + 3 * toWidth));
        for (int y = 0; y < toHeight; y++) {
            rows.put((byte) SUBTRACT_LEFT);
            long[] before = new long[3];
            for (int x = 0; x < toWidth; x++) {
                int fromX = (int) (left + x * scale);
                int fromY = (int) (top + y * scale);
                int across = Math.max(1, (int) (left + (x + 1) * scale) - fromX);
                int down = Math.max(1, (int) (top + (y + 1) * scale) - fromY);
                for (int channel = 0; channel < 3; channel++) {
                    long sum = 0;
                    for (int i = 0; i < across * down; i++) {
                        sum += pixels[(fromY + i / across) * width + fromX + i % across] >> (16 - 8 * channel) & 0xFF;
                    }
                    long mean = sum / across / down;
                    rows.put((byte) (mean - before[channel]));
                    before[channel] = mean;
                }
            }
        }
        return rows.array();
    }

    private static void chunk(ByteArrayOutputStream file, String name, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(data.length + 12)
                .putInt(data.length)
                .put(name.getBytes(US_ASCII))
                .put(data);
        var crc = new CRC32();
        crc.update(chunk.array(), 4, data.length + 4);
        file.write(chunk.putInt((int) crc.getValue()).array(), 0, chunk.capacity());
    }
}
