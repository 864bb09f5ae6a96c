package dev.kagari.core.format;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The older turns of a long trace: their length, and then gzip members, so that more can be added without the rest. */
final class GzipMembers {
    private static final long MAX_UNPACKED = 2L << 30;

    private GzipMembers() {}

    /** A member, and the length of what it holds. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Member(byte[] bytes, int length) {
        static Member of(byte[] plain) throws IOException {
            var packed = new ByteArrayOutputStream();
            try (var out = new GZIPOutputStream(packed)) {
                out.write(plain);
            }
            return new Member(packed.toByteArray(), plain.length);
        }
    }

    /** Empty if there are no members. */
    static byte[] pack(List<Member> members) throws IOException {
        if (members.isEmpty()) {
            return new byte[0];
        }
        long length = members.stream().mapToLong(Member::length).sum();
        if (length > MAX_UNPACKED) {
            throw new IOException("The save's trace would be larger than the limit of 2 GiB.");
        }
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES
                        + members.stream()
                                .mapToInt(member -> member.bytes().length)
                                .sum())
                .putLong(length);
        members.forEach(member -> out.put(member.bytes()));
        return out.array();
    }

    static InputStream unpack(ByteBuffer section) throws UnreadableException {
        long length = section.remaining() < Long.BYTES ? -1 : section.getLong();
        if (length < 0 || length > MAX_UNPACKED) {
            throw JsonFields.wrong("the length of its trace");
        }
        try {
            return new FilterInputStream(new GZIPInputStream(JsonFields.streamOf(section))) {
                private long left = length;

                @Override
                public int read() throws IOException {
                    byte[] one = new byte[1];
                    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
                }

                @Override
                public int read(byte[] buffer, int offset, int most) throws IOException {
                    int count = left == 0 ? -1 : super.read(buffer, offset, (int) Math.min(most, left));
                    left -= Math.max(0, count);
                    return count;
                }
            };
        } catch (IOException e) {
            throw UnreadableException.damaged("its trace cannot be unpacked");
        }
    }
}
