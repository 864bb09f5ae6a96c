package dev.kagari.core.util;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Stored keys and stamps depend on these hashes, so another implementation is the judge. */
class HashesTest {
    @Test
    void murmurAgreesWithGuavaHoweverItsInputIsCut() {
        var random = new Random(1);
        for (int length = 0; length < 300; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            int cut = random.nextInt(length + 1);
            long inTwo = new Murmur3()
                    .add(ByteBuffer.wrap(bytes, 0, cut))
                    .add(ByteBuffer.wrap(bytes, cut, length - cut))
                    .finish();
            long number = random.nextLong();

            assertThat(inTwo)
                    .isEqualTo(Murmur3.of(bytes))
                    .isEqualTo(Hashing.murmur3_128().hashBytes(bytes).asLong());
            assertThat(Murmur3.of(number))
                    .isEqualTo(Hashing.murmur3_128().hashLong(number).asLong());
        }
    }

    @Test
    void textIsHashedAsItsUnitsEvenWithLoneSurrogates() {
        for (String text : List.of("", "Zoë", "\ud800", "\udc00x", "かがり")) {
            assertThat(Sha256.of(text))
                    .isEqualTo(Hashing.sha256().hashUnencodedChars(text).toString());
        }
    }
}
