package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other engines' real saves on their whole way through Kagari. Each importer's own tests check the values. */
class ForeignSavesTest {
    private static final Path FOLDER = Project.ROOT.resolve(System.getProperty("kagari.formats", "../shared/formats"));

    @TempDir
    Path scratch;

    @Test
    void everySaveLoadsAsItWasReadAndSurvivesAnExport() throws IOException {
        assumeTrue(
                Files.isDirectory(FOLDER),
                "Other engines' saves are not here. Give their folder with -Dkagari.formats.");
        List<Path> files;
        try (Stream<Path> all = Files.walk(FOLDER)) {
            files = all.filter(file -> file.toString().matches(".*\\.(save|txt|savesbundle|sol|json)"))
                    .filter(file -> !file.toString().matches(".*(LICEN[CS]E.*|\\.(expected|decoded|passages)\\.json)"))
                    .toList();
        }
        assertThat(files).hasSizeGreaterThan(30);
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            Importer importer = ServiceLoader.load(Importer.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(candidate -> candidate.recognises(bytes))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(file));
            List<Importer.Found> saves = importer.read(bytes);
            for (int pick = 0; pick < saves.size(); pick++) {
                try (Kagari kagari = Games.inMemory()) {
                    assertThat(kagari.importSave(file, Slot.quick(), false) instanceof ImportResult.Several)
                            .isEqualTo(saves.size() > 1);
                    kagari.importSave(file, Slot.manual(0), false, pick);
                    assertLoadsAs(saves.get(pick).save(), kagari, file);
                    if (importer.name().matches("sugarcube|narraleaf")) {
                        Path exported = scratch.resolve(importer.name());
                        kagari.exportSave(Slot.manual(0), exported, importer.name(), Map.of());
                        assertThat(kagari.importSave(exported, Slot.manual(0), true))
                                .isInstanceOf(ImportResult.Imported.class);
                        assertLoadsAs(saves.get(pick).save(), kagari, file);
                    }
                }
            }
        }
    }

    /** It also saves the game over the import, so that the export is of a save that went through play. */
    private static void assertLoadsAs(ForeignSave expected, Kagari kagari, Path file) throws IOException {
        StateGame game = kagari.startState();
        var loaded = (StateLoad.Loaded) game.load(Slot.manual(0));
        game.save(Slot.manual(0));
        assertThat(loaded.save().backlog()).hasSameSizeAs(expected.backlog());
        assertThat(game.undoable()).as("%s", file).isEqualTo(expected.index());
        while (game.undoable() > 0) {
            game.undo();
        }
        var moments = new ArrayList<>(List.of(game.moment().orElseThrow()));
        while (game.redoable() > 0) {
            moments.add(game.redo());
        }
        assertThat(moments).as("%s", file).isEqualTo(expected.moments());
    }
}
