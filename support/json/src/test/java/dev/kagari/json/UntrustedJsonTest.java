package dev.kagari.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import dev.kagari.api.Value;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UntrustedJsonTest {
    private static final byte[] LONE_SURROGATE = "{\"a\\ud83d\":1}".getBytes(UTF_8);

    @Test
    void aNameMayHoldALoneSurrogate() throws IOException {
        assertThat(UntrustedJson.parse(LONE_SURROGATE, new HeapBudget(LONE_SURROGATE)))
                .isEqualTo(Value.Fields.EMPTY.with("a\uD83D", Value.of(1)));
    }

    @Test
    void aGlanceReadsSuchANameToo() throws IOException {
        try (JsonParser in = UntrustedJson.peek(LONE_SURROGATE)) {
            in.nextToken();
            assertThat(in.nextFieldName()).isEqualTo("a\uD83D");
        }
    }
}
