package dev.kagari.codecs;

import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.json.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** {@code gzip}: the length in four bytes, so that a bomb is refused unopened, and then a gzip member. */
public final class GzipProvider implements CodecProvider {
    private static final int BUFFER = 1 << 14;

    @Override
    public String name() {
        return "gzip";
    }

    @Override
    public String description() {
        return "Compresses what is stored.";
    }

    @Override
    public Codec create(Context context) {
        return new Codec() {
            @Override
            public byte[] encode(byte[] plain) throws IOException {
                if (plain.length > Limits.BYTES) {
                    throw new Limits.Exceeded(
                            "The save is larger than the " + (Limits.BYTES >> 20) + " MiB that gzip takes.");
                }
                var coded = new ByteArrayOutputStream();
                new DataOutputStream(coded).writeInt(plain.length);
                try (var out = new GZIPOutputStream(coded, BUFFER)) {
                    out.write(plain);
                }
                return coded.toByteArray();
            }

            @Override
            public byte[] decode(byte[] coded) throws IOException {
                var in = new DataInputStream(new ByteArrayInputStream(coded));
                try {
                    long length = Integer.toUnsignedLong(in.readInt());
                    Limits.checkSize(length);
                    return unpack(in, (int) length);
                } catch (EOFException e) {
                    throw new IOException("it unpacks to less than it says", e);
                }
            }
        };
    }

    private static byte[] unpack(InputStream coded, int length) throws IOException {
        try (var in = new DataInputStream(new GZIPInputStream(coded, BUFFER))) {
            byte[] plain = new byte[length];
            in.readFully(plain);
            if (in.read() >= 0) {
                throw new IOException("it unpacks to more than it says");
            }
            return plain;
        }
    }
}
