package dev.kagari.importers.narraleaf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.json.ValueJson;
import dev.kagari.json.testing.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RealFilesTest {
    private static final String SAVES = "narraleaf/[^.]*\\.json";

    @Test
    void filesHoldWhatIsExpected() throws IOException {
        for (Path file : Formats.files(SAVES)) {
            Value expected = Formats.expectedOf(file);
            ForeignSave save = Saves.read(Files.readString(file));
            assertThat(save.index()).isEqualTo(expected.get("index").asInt());
            assertThat(save.moments().stream()
                            .map(moment ->
                                    Formats.replaceOpaque(Value.fields(moment.variables()), any -> Formats.OPAQUE)))
                    .as("%s", file)
                    .containsExactlyElementsOf(expected.get("moments").asItems().values().stream()
                            .map(moment -> Formats.valueOf(moment.get("variables"), any -> Formats.OPAQUE))
                            .toList());
        }
    }

    @Test
    void anExportIsTheSameJson() throws IOException {
        for (Path file : Formats.files(SAVES)) {
            var notes = new ArrayList<String>();
            ForeignSave save = Saves.read(Files.readString(file));
            String exported = Saves.export(save, notes);
            assertThat(ValueJson.PLAIN.parse(exported))
                    .as("%s", file)
                    .isEqualTo(ValueJson.PLAIN.parse(Files.readString(file)));
            assertThat(Saves.read(exported)).isEqualTo(save);
            assertThat(notes).isEmpty();
        }
    }

    @Test
    void onlyNarraLeafsFilesAreRecognised() throws IOException {
        List<Path> own = Formats.files(SAVES);
        for (Path file : Formats.files(".*")) {
            assertThat(Saves.IMPORTER.recognises(Files.readAllBytes(file)))
                    .as("%s", file)
                    .isEqualTo(own.contains(file));
        }
    }
}
