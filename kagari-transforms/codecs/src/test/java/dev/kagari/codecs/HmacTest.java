package dev.kagari.codecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Codec;
import dev.kagari.testkit.CodecContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HmacTest extends CodecContract {
    private static Codec with(Map<String, String> settings) {
        return new HmacProvider().create(TestContext.of(settings));
    }

    @Override
    protected Codec codec() {
        return with(Map.of("key", "lantern"));
    }

    @Test
    void anotherKeyIsItsOwnErrorUnlessItIsTheOldOne() throws IOException {
        byte[] signed = codec().encode(new byte[] {7});
        assertThatThrownBy(() -> with(Map.of("key", "candle")).decode(signed))
                .isInstanceOf(Codec.WrongKeyException.class);
        Codec rotated = with(Map.of("key", "candle", "oldKey", "lantern"));
        assertThat(rotated.decode(signed)).containsExactly(7);
        assertThat(with(Map.of("key", "candle")).decode(rotated.encode(new byte[] {8})))
                .containsExactly(8);
    }
}
