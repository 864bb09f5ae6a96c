package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.kagari.api.storage.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What {@link Codec} promises. */
public abstract class CodecContract {
    protected CodecContract() {}

    /** Makes the codec, with the same settings each time. */
    protected abstract Codec codec();

    @Test
    final void anotherInstanceGetsBackEveryByte() throws IOException {
        for (byte[] plain : samples()) {
            byte[] given = plain.clone();
            assertArrayEquals(plain, codec().decode(codec().encode(given)));
            assertArrayEquals(plain, given, "it changed what it was given");
        }
    }

    @Test
    final void nonsenseGivesAnIOExceptionOrBytesButNoOtherFailure() throws IOException {
        Codec codec = codec();
        var random = new Random(2);
        byte[] coded = codec.encode(new byte[300]);
        for (int i = 0; i < 300; i++) {
            byte[] altered = Arrays.copyOf(coded, i % 2 == 0 ? coded.length : random.nextInt(coded.length));
            if (altered.length > 0) {
                altered[random.nextInt(altered.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            }
            try {
                codec.decode(altered);
                assertFalse(codec.isRequired(), "a codec that guards saves took an altered one");
            } catch (IOException refusal) {
                assertNotNull(refusal.getMessage());
            }
        }
    }

    private static List<byte[]> samples() {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        return List.of(new byte[0], new byte[] {0}, new byte[1 << 20], noise);
    }
}
