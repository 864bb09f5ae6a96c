package dev.kagari.importers.flash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.testing.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RealFilesTest {
    private static final String SAVES = "flash/.*\\.sol";

    private final Importer importer = new FlashImporter();

    @Test
    void filesHoldWhatIsExpected() throws IOException {
        for (Path file : Formats.files(SAVES)) {
            Value expected = Formats.expectedOf(file);
            ForeignSave save = importer.read(Files.readAllBytes(file)).get(0).save();
            assertThat(save.name()).isEqualTo(expected.get("name").asText());
            assertThat(save.envelope().get("amf")).isEqualTo(expected.get("amf"));
            assertThat(save.moments()).hasSize(1);
            Value variables = expected.get("moments").asItems().values().get(0).get("variables");
            assertThat(Formats.replaceOpaque(Value.fields(save.current().variables()), RealFilesTest::asExpected))
                    .as("%s", file)
                    .isEqualTo(Formats.valueOf(variables, Value.Opaque::new));
        }
    }

    @Test
    void onlySharedObjectsAreRecognised() throws IOException {
        List<Path> own = Formats.files(SAVES);
        for (Path file : Formats.files(".*")) {
            assertThat(importer.recognises(Files.readAllBytes(file)))
                    .as("%s", file)
                    .isEqualTo(own.contains(file));
        }
    }

    private static Value asExpected(Value description) {
        String type = description.get("type").asText().replace("xmlDocument", "xml");
        return new Value.Opaque(
                description.asFields().without("engine").without("type").with("$type", Value.of(type)));
    }
}
