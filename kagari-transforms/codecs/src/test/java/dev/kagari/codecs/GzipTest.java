package dev.kagari.codecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Codec;
import dev.kagari.json.Limits;
import dev.kagari.testkit.CodecContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GzipTest extends CodecContract {
    @Override
    protected Codec codec() {
        return new GzipProvider().create(TestContext.of(Map.of()));
    }

    @Test
    void bombIsRefusedWhetherItTellsItsSizeOrLies() throws IOException {
        byte[] coded = codec().encode(new byte[1 << 20]);
        assertThat(coded).hasSizeLessThan(2000);
        ByteBuffer.wrap(coded).putInt(Limits.BYTES + 1);
        assertThatThrownBy(() -> codec().decode(coded)).isInstanceOf(Limits.Exceeded.class);
        ByteBuffer.wrap(coded).putInt(10);
        assertThatThrownBy(() -> codec().decode(coded)).hasMessageContaining("more than it says");
    }
}
