package dev.kagari.importers.flash;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Builds a SharedObject byte by byte. */
final class Sol {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final int version;

    Sol(int version) {
        this.version = version;
    }

    Sol bytes(int... bytes) {
        IntStream.of(bytes).forEach(body::write);
        return this;
    }

    Sol i32(int number) {
        body.writeBytes(ByteBuffer.allocate(4).putInt(number).array());
        return this;
    }

    Sol f64(double number) {
        body.writeBytes(ByteBuffer.allocate(8).putDouble(number).array());
        return this;
    }

    Sol u29(int number) {
        if (number >= 1 << 21) {
            return bytes((number >> 22) | 0x80, (number >> 15) | 0x80, (number >> 8) | 0x80, number);
        }
        for (int shift = 14; shift > 0; shift -= 7) {
            if (number >= 1 << shift) {
                bytes((number >> shift) | 0x80);
            }
        }
        return bytes(number & 0x7F);
    }

    /** A string without a marker, as this version writes it. */
    Sol text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        if (version == 0) {
            bytes(utf8.length >> 8, utf8.length);
        } else {
            u29(2 * utf8.length + 1);
        }
        body.writeBytes(utf8);
        return this;
    }

    Sol times(int count, IntConsumer write) {
        IntStream.range(0, count).forEach(write);
        return this;
    }

    byte[] file() {
        int length = 20 + body.size();
        return ByteBuffer.allocate(6 + length)
                .putShort((short) 0xBF)
                .putInt(length)
                .put("TCSO\0\4\0\0\0\0\0\4mill".getBytes(US_ASCII))
                .putInt(version)
                .put(body.toByteArray())
                .array();
    }
}
