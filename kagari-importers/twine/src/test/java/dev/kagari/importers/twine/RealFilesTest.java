package dev.kagari.importers.twine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.UntrustedValues;
import dev.kagari.json.testing.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RealFilesTest {
    private static final String SUGARCUBE = "sugarcube/.*\\.(save|txt|savesbundle|localstorage\\.json|decoded\\.json)";
    private static final String HARLOWE = "harlowe/.*\\.localstorage\\.json";

    @Test
    void sugarCubesFilesHoldWhatIsExpected() throws IOException {
        for (Path file : Formats.files(SUGARCUBE)) {
            Value expected = Formats.expectedOf(file);
            List<Value> saves = UntrustedValues.field(expected, "saves") instanceof Value.Items several
                    ? several.values()
                    : List.of(expected);
            List<Importer.Found> found = Saves.SUGARCUBE.read(Files.readAllBytes(file));
            assertThat(found).as("%s", file).hasSameSizeAs(saves);
            for (int i = 0; i < saves.size(); i++) {
                ForeignSave save = found.get(i).save();
                assertMoments(file, save, saves.get(i), UnaryOperator.identity());
                assertThat(found.get(i).notes()).isEmpty();
                assertThat(save.envelope().get("id")).isEqualTo(saves.get(i).get("id"));
                Map<String, Value> state =
                        save.envelope().get("state").asFields().values();
                assertThat(state.getOrDefault("seed", Value.NULL))
                        .isEqualTo(saves.get(i).get("seed"));
                assertThat(state.getOrDefault("expired", Value.items()))
                        .isEqualTo(saves.get(i).get("expired"));
            }
        }
    }

    @Test
    void sugarCubesFilesSurviveAnExport() throws IOException {
        for (Path file : Formats.files(SUGARCUBE)) {
            for (Importer.Found found : Saves.SUGARCUBE.read(Files.readAllBytes(file))) {
                Saves.assertSurvivesExport(found.save());
            }
        }
    }

    @Test
    void packingGivesTheBytesThatOlderSugarCubesWrote() throws IOException {
        for (Path file : Formats.files("sugarcube/2\\.3[16].*\\.save")) {
            byte[] written = Files.readAllBytes(file);
            assertThat(LzEncoder.toBase64(Saves.unpack(written))).as("%s", file).isEqualTo(written);
        }
    }

    @Test
    void harlowesFilesHoldWhatIsExpected() throws IOException {
        for (Path file : Formats.files(HARLOWE)) {
            Value expected = Formats.expectedOf(file);
            ForeignSave save = Saves.only(Saves.HARLOWE, Files.readAllBytes(file));
            // In that file the hero's value lies in the story.
            boolean heroIsAt = file.getFileName().toString().startsWith("3.3.9-basic");
            assertMoments(
                    file,
                    save,
                    expected,
                    variables -> heroIsAt && UntrustedValues.field(variables, "hero") != null
                            ? variables.asFields().with("hero", Formats.OPAQUE)
                            : variables);
            assertThat(save.name()).isEqualTo(expected.get("filename").asText());
            assertThat(save.envelope().get("ifid")).isEqualTo(expected.get("ifid"));
        }
    }

    @Test
    void eachImporterRecognisesItsOwnFilesAlone() throws IOException {
        for (Path file : Formats.files(".*")) {
            byte[] bytes = Files.readAllBytes(file);
            assertThat(Saves.SUGARCUBE.recognises(bytes))
                    .as("%s", file)
                    .isEqualTo(Formats.files(SUGARCUBE).contains(file));
            assertThat(Saves.HARLOWE.recognises(bytes))
                    .as("%s", file)
                    .isEqualTo(Formats.files(HARLOWE).contains(file));
        }
    }

    private static void assertMoments(Path file, ForeignSave save, Value expected, UnaryOperator<Value> adjust) {
        assertThat(save.index()).isEqualTo(expected.get("index").asInt());
        if (UntrustedValues.field(expected, "momentCount") instanceof Value.Int count) {
            assertThat(save.moments()).hasSize(count.asInt());
            assertMoment(file, save.current(), expected.get("current"), adjust);
            return;
        }
        List<Value> moments = expected.get("moments").asItems().values();
        assertThat(save.moments()).hasSameSizeAs(moments);
        for (int i = 0; i < moments.size(); i++) {
            assertMoment(file, save.moments().get(i), moments.get(i), adjust);
        }
    }

    private static void assertMoment(Path file, Moment moment, Value expected, UnaryOperator<Value> adjust) {
        assertThat(moment.title()).isEqualTo(expected.get("title").asText());
        assertThat(UntrustedValues.field(moment.parts().get("sugarcube"), "pull"))
                .isEqualTo(UntrustedValues.field(expected, "pull"));
        // An instance's fields are compared too, as patches reach into them.
        Value actual = Formats.replaceOpaque(Value.fields(moment.variables()), description -> {
            SugarCubeTags.Instance instance = SugarCubeTags.Instance.of(new Value.Opaque(description));
            return instance == null ? Formats.OPAQUE : new Value.Opaque(instance.data());
        });
        Value wanted = Formats.valueOf(
                expected.get("variables"),
                opaque -> new Value.Opaque(opaque.asFields().values().getOrDefault("fields", Value.NULL)));
        assertThat(actual).as("%s", file).isEqualTo(adjust.apply(wanted));
    }
}
