package dev.kagari.importers.twine;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LzStringTest {
    @Test
    void anyTextComesBack() throws IOException {
        var random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int alphabet = 1 << random.nextInt(17);
            var text = new StringBuilder();
            random.ints(random.nextInt(1 + round * 4), 0, alphabet).forEach(unit -> text.append((char) unit));
            assertThat(Saves.unpack(LzEncoder.toBase64(text.toString()))).isEqualTo(text.toString());
            assertThat(new String(LzDecoder.unpack(
                            LzBits.ofUtf16(Saves.stored(text.toString())), new TwineBudget(new byte[0]))))
                    .isEqualTo(Saves.json(text.toString()));
        }
    }

    /** The packed texts are those of lz-string 1.3.3. */
    @ParameterizedTest
    @CsvSource({
        "a,IZA=",
        "aaaaaaaaaa,IY1oAA==",
        "the mill and the miller,C4CwpgBAtglgNnCBDAdgEwqSsFgE5AAA",
        "粉ひき小屋の粉,pE+icGSyDI8DqNI6h2DMQA=="
    })
    void agreesWithTheJavaScriptLibrary(String text, String packed) throws IOException {
        assertThat(new String(LzEncoder.toBase64(text), US_ASCII)).isEqualTo(packed);
        assertThat(Saves.unpack(packed.getBytes(US_ASCII))).isEqualTo(text);
    }
}
