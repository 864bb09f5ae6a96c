package dev.kagari.backends.drives;

import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a large value to an upload session, piece by piece. */
public final class ChunkedUpload {
    /** A multiple of Google's 256 KiB and of Microsoft's 320 KiB. */
    private static final int SIZE = 2560 << 10;

    /** How one drive takes pieces. */
    public interface Session {
        Reply send(Request piece) throws IOException;

        /** Where the reply says to go on from, or nothing if it is the last. */
        OptionalInt nextOffset(Reply reply) throws IOException;
    }

    private ChunkedUpload() {}

    /** Returns the last reply, which may be a refusal. */
    public static Reply upload(Request put, byte[] bytes, Session session) throws IOException {
        for (int from = 0; ; ) {
            int to = Math.min(from + SIZE, bytes.length);
            Reply reply = session.send(put.with("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + bytes.length)
                    .sending(Arrays.copyOfRange(bytes, from, to)));
            OptionalInt next = session.nextOffset(reply);
            if (next.isEmpty() && (to == bytes.length || !reply.isSuccess())) {
                return reply;
            } else if (next.isEmpty() || next.getAsInt() <= from || next.getAsInt() > Math.min(to, bytes.length - 1)) {
                throw RetryableException.garbled();
            }
            from = next.getAsInt();
        }
    }

    /** The number that the pattern's first group finds in a range. */
    public static int offsetIn(String range, Pattern pattern) throws RetryableException {
        Matcher matcher = pattern.matcher(range);
        if (!matcher.matches()) {
            throw RetryableException.garbled();
        }
        return Integer.parseInt(matcher.group(1));
    }
}
