package dev.kagari.acceptance;

import static dev.kagari.testkit.Patches.assertSavesSurvive;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.WiringException;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private static final String OLD =
            Road.of(6).replace("#[entry] fn Road() {", "#[entry] fn Start() { Road(); }\nfn Road() {");

    @TempDir
    Path folder;

    private PatchCheck check(String old, String patched) throws IOException {
        return PatchCheck.of(Files.writeString(folder.resolve("new.kagari"), patched))
                .from(Files.writeString(folder.resolve("old.kagari"), old))
                .playthroughs(60);
    }

    @Test
    void studioAssertsThatItsPatchBreaksNoSave() throws IOException {
        Path patched = Project.FERRY_PATCHED;
        Path released = Project.FERRY;
        Migrations migrations = Migrations.NONE;
        assertSavesSurvive(PatchCheck.of(patched).from(released).migrations(migrations));
    }

    @Test
    void oneRemovedOptionIsOneProblemWhoseExampleCanBePlayed() throws IOException {
        PatchCheck check = check(OLD, OLD.replace("\"Low road 4.\" => Way::Low, ", ""));
        CheckReport report = check.run();
        assertThat(report)
                .isEqualTo(check.run())
                .isNotEqualTo(check.start(Start.seeded(2)).run());
        CheckReport.Problem problem = report.problems().get(0);
        assertThat(List.of(report.problems().size(), problem.cause(), problem.place(), problem.choice()))
                .containsExactly(1, "missing-arm", "crate::Road", "crate::Road/m4");
        assertThat(report.draft())
                .as("no guess may put another option in the player's mouth")
                .isNull();
        assertThatThrownBy(() -> assertSavesSurvive(check))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Low road 4.");
        try (Kagari kagari = Games.inMemory()) {
            kagari.importSave(
                    Files.write(folder.resolve("example"), problem.example().file()), Slot.quick(), false);
            assertThat(kagari.start(kagari.readStory(check.oldStory())).load(Slot.quick()))
                    .isInstanceOf(LoadResult.Loaded.class);
            assertThat(kagari.start(kagari.readStory(check.newStory())).load(Slot.quick()))
                    .isInstanceOf(LoadResult.Diverged.class);
        }
    }

    @Test
    void draftMendsRenamesRemovalsAndNewChoicesEvenBehindOneAnother() throws IOException {
        String fresh = "choice!(id = \"%s\", \"Sing.\" => 1, \"Hum.\" => 2);\n";
        String patched = OLD.replace(Road.stop(2), "")
                .replace(
                        Road.stop(5),
                        fresh.formatted("a")
                                + fresh.formatted("b").replace("Sing", "Skip").replace("Hum", "Hop")
                                + Road.stop(5))
                .replace("Start", "Begin")
                .replace("Road()", "Lane()")
                .replace("Way::Low", "Way::Valley")
                .replace("Low, High", "Valley, High")
                .replace("\"m6\"", "\"last\"");
        CheckReport report = check(OLD, patched).run();
        assertThat(report.draft())
                .contains(
                        "crate::Start: crate::Begin",
                        "crate::Road: crate::Lane",
                        "crate::Way::Low: crate::Way::Valley",
                        "crate::Lane/m6: crate::Lane/last",
                        "- crate::Lane/m2",
                        "- \"Sing.\"");
        Migrations draft = Migrations.read(Files.writeString(folder.resolve("draft.yaml"), report.draft()));
        assertThat(assertSavesSurvive(check(OLD, patched).migrations(draft)).changedVariables())
                .containsOnlyKeys("crate::SUM");
    }

    @Test
    void migrationThatNamesNothingIsRejected() throws IOException {
        Migrations none = Migrations.NONE;
        for (Migrations wrong : List.of(
                none.rename("crate::Old", "crate::Raod"),
                none.takeByDefault("Low road 9."),
                none.remove("crate::Lane/m1"),
                none.remove("crate::Road/m1"),
                none.argument("crate::Start", "hard", "true"))) {
            assertThatThrownBy(check(OLD, OLD).migrations(wrong)::run).isInstanceOf(WiringException.class);
        }
        assertSavesSurvive(check(OLD, OLD)
                .migrations(none.rename("credits", "ending")
                        .leaveUnchecked("ending")
                        .takeByDefault("Low road 1.")));
    }

    @Test
    void faultOfTheOldStoryIsReportedApart() throws IOException {
        String faulty = OLD.replace("SUM += 3;", "SUM /= SUM - SUM;");
        CheckReport report = assertSavesSurvive(check(faulty, faulty.replace("A view", "A fine view")));
        assertThat(report.oldFaults())
                .singleElement()
                .satisfies(fault -> assertThat(fault.selections()).endsWith("Low road 3."));
    }

    @Test
    void storyThatNeverEndsIsStillExplored() throws IOException {
        String endless =
                "#[entry] fn A() { let mut n = 0; loop { n += 1; s!(\"Lap {n}\"); choice!(id = \"c\", \"On.\" => 1, \"Up.\" => 2); } }";
        assertThat(assertSavesSurvive(check(endless, endless).playthroughs(5)).coverage())
                .isEqualTo(new CheckReport.Coverage(5, 2, List.of(), 1));
    }

    @Test
    void dataFolderIsReadAndNeverWritten() throws IOException {
        Path data = folder.resolve("data");
        PatchCheck check = check(OLD, OLD.replace("SUM += 1;", "SUM += 100;"));
        try (Kagari kagari = Kagari.builder().data(data).open()) {
            for (int slot = 0; slot < 3; slot++) {
                StoryGame game = kagari.start(kagari.readStory(check.oldStory()));
                game.next();
                game.choose(slot % 2);
                game.save(Slot.manual(slot));
                game.close();
            }
            kagari.flush();
            kagari.delete(Slot.auto(0));
        }
        Files.writeString(data.resolve("game/player/slots/2.save"), "torn");
        Files.writeString(data.resolve("notes.txt"), "From Monday's test.");
        Map<Path, Object> before = contents(data);
        CheckReport report = PatchCheck.of(check.newStory()).saves(data).run();
        assertThat(contents(data)).isEqualTo(before);
        assertThat(List.of(
                        report.saves(),
                        report.diverged(),
                        report.problems().get(0).cause()))
                .containsExactly(6, 1, "unreadable");
        assertThat(report.changes())
                .hasSize(2)
                .contains(new CheckReport.Change("game/player/slots/0.save", List.of("crate::SUM")));
        assertThatThrownBy(PatchCheck.of(check.newStory()).saves(Files.createDirectory(folder.resolve("empty")))::run)
                .hasMessageContaining("no save");
    }

    private static Map<Path, Object> contents(Path folder) throws IOException {
        var contents = new TreeMap<Path, Object>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                contents.put(file, Files.getLastModifiedTime(file));
            }
        }
        return contents;
    }
}
