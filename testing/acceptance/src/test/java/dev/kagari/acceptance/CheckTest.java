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
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    private CheckReport briefly(String old, String patched, Migrations migrations) throws IOException {
        return check(old, patched).migrations(migrations).playthroughs(6).run();
    }

    @Test
    void reportMapsTheOldChoicesAndNamesWhatNoPlaythroughTook() throws IOException {
        String story = Road.of(2)
                .replace("Road()", "Road(late: bool)")
                .replace("s!(\"Good", "if late { choice!(id = \"bed\", \"Sleep.\" => 1, \"Read.\" => 2); } s!(\"Good");
        var progress = new ArrayList<String>();

        CheckReport report = check(story, story.replace("A view.", "A fine view."))
                .typedArguments(List.of("false"))
                .playthroughs(4)
                .onProgress((done, total) -> progress.add(done + "/" + total))
                .run();

        assertThat(report.choices())
                .containsExactly(
                        new CheckReport.Choice(
                                "crate::Road/m1",
                                "crate::Road",
                                List.of("High road 1.", "Low road 1."),
                                0,
                                List.of("crate::Road/m2")),
                        new CheckReport.Choice(
                                "crate::Road/m2", "crate::Road", List.of("High road 2.", "Low road 2."), 1, List.of()));
        assertThat(report.coverage())
                .isEqualTo(new CheckReport.Coverage(4, 6, List.of("crate::Road: Sleep.", "crate::Road: Read."), 4));
        assertThat(progress).containsExactly("0/4", "1/4", "2/4", "3/4", "4/4");
        assertThat(report.approximate()).as("the save on the reworded line").isEqualTo(1);
        assertThat(report.exact()).isGreaterThan(4);
        assertThat(report.notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            choice!(id = "new", "Sing." => 1, "Hum." => 2); | crate::Road     | different-choice
            let name = ask!(id = "new", "Who?");            | crate::Road/new | different-choice
            SUM /= SUM - SUM;                               | crate::Road     | runtime-error
            """)
    void oneNewObstacleIsOneProblemWithTheShortestExample(String obstacle, String place, String cause)
            throws IOException {
        CheckReport report =
                briefly(Road.of(3), Road.of(3).replace(Road.stop(2), obstacle + Road.stop(2)), Migrations.NONE);

        CheckReport.Problem problem = report.problems().get(0);
        assertThat(List.of(report.problems().size(), problem.place(), problem.cause()))
                .containsExactly(1, place, cause);
        assertThat(problem.saves())
                .hasSizeGreaterThan(6)
                .contains(problem.example().name());
        assertThat(problem.example().selections()).hasSize(1);
        assertThat(problem.choice()).isEqualTo("crate::Road/m1");
        assertThat(problem.carriable()).isEmpty();
    }

    @Test
    void problemThatStopsMostSavesComesFirst() throws IOException {
        String patched =
                Road.of(2).replace("\"Low road 1.\" => Way::Low, ", "").replace("\"Low road 2.\" => Way::Low, ", "");
        assertThat(briefly(Road.of(2), patched, Migrations.NONE).problems())
                .hasSize(2)
                .isSortedAccordingTo(
                        Comparator.comparingInt(problem -> -problem.saves().size()))
                .extracting(CheckReport.Problem::choice)
                .containsExactlyInAnyOrder("crate::Road/m1", "crate::Road/m2");
    }

    @Test
    void draftKeepsWhatWasDeclaredAndMarksOnlyItsGuesses() throws IOException {
        String old = "#[entry] fn A() { let name = ask!(id = \"who\", \"Who?\"); s!(\"Hello.\"); }";
        String patched = old.replace("\"who\"", "\"name\"").replace("A()", "A(late: bool)");
        Migrations declared = Migrations.NONE
                .argument("crate::A", "late", "true")
                .rename("credits", "null")
                .takeByDefault("Say \"no\".")
                .leaveUnchecked("null")
                .leaveUnchecked("Say \"no\".");

        String draft = briefly(old, patched, declared).draft();

        assertThat(draft.lines().filter(line -> line.endsWith("# a guess")))
                .containsExactly("  crate::A/who: crate::A/name  # a guess");
        assertThat(Migrations.read(Files.writeString(folder.resolve("draft.yaml"), draft)))
                .usingRecursiveComparison()
                .ignoringFields("sources")
                .isEqualTo(declared.rename("crate::A/who", "crate::A/name"));
    }

    @Test
    void misspeltMigrationIsShownWithItsLineAndTheNearestName() throws IOException {
        Path file = Files.writeString(folder.resolve("m.yaml"), "renames:\n  crate::Lane: crate::Roads\n");
        assertThatThrownBy(check(OLD, OLD).migrations(Migrations.read(file))::run)
                .hasMessageContainingAll("m.yaml:2: ", "The nearest is \"crate::Road\".");
        assertThatThrownBy(check(OLD, OLD).migrations(Migrations.NONE.rename("crate::Lane", "elsewhere"))::run)
                .hasMessageStartingWith("In the migrations, ")
                .hasMessageNotContaining("nearest");
        assertThatThrownBy(check(OLD, OLD).migrations(Migrations.NONE.argument("crate::Gone", "hard", "true"))::run)
                .hasMessageContaining("no entry");
    }

    @Test
    void oldNameThatTheOldStoryNeverHadIsANote() throws IOException {
        String patched = Road.of(1).replace("Road()", "Lane()");
        Migrations right = Migrations.NONE.rename("crate::Road", "crate::Lane");

        assertThat(briefly(Road.of(1), patched, right).notes()).isEmpty();
        assertThat(briefly(
                                Road.of(1),
                                patched,
                                right.rename("crate::Raod", "crate::Lane").remove("crate::Road/m7"))
                        .notes())
                .singleElement()
                .asString()
                .contains("nothing called crate::Raod, crate::Road/m7.");
    }

    @Test
    void faultOfTheOldStoryIsCountedAndShownByItsShortestWay() throws IOException {
        String faulty = """
                static mut N: i64 = 0;
                #[entry] fn A() { while choice!(id = "c", "Wait." => true, "Fall." => false) { s!("Still here."); } N /= N; }
                """;
        assertThat(briefly(faulty, faulty, Migrations.NONE).oldFaults())
                .singleElement()
                .extracting(CheckReport.OldFault::playthroughs, CheckReport.OldFault::selections)
                .containsExactly(6, List.of("Fall."));
    }

    @Test
    void filesThatAreNoStorysSavesArePassedOverAndCounted() throws IOException {
        Path data = folder.resolve("data");
        PatchCheck check = check(OLD, OLD);
        try (Kagari kagari = Kagari.builder().data(data).autoSlots(0).open()) {
            kagari.start(kagari.readStory(check.oldStory())).save(Slot.manual(0));
            assertThat(PatchCheck.of(check.newStory()).saves(data).run().notes())
                    .isEmpty();
            StateGame state = kagari.startState();
            state.commit(Moment.EMPTY);
            state.save(Slot.manual(1));
        }
        Files.writeString(data.resolve("notes.txt"), "From Monday's test.");

        CheckReport report = PatchCheck.of(check.newStory()).saves(data).run();

        assertThat(List.of(report.exact(), report.saves())).containsExactly(1, 1);
        assertThat(report.notes()).singleElement().asString().contains("2 of the files");
        assertThatThrownBy(check.saves(data)::run).hasMessageContaining("not both");
        assertThatThrownBy(PatchCheck.of(check.newStory()).saves(data.resolve("notes.txt"))::run)
                .hasMessageContaining("not a folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "Low lane 1." => Way::Vale, "High road 1." => Way::High  | true
            "Swim." => Way::Vale, "High road 1." => Way::High        | false
            "High road 1." => Way::Vale, "Fly." => Way::High         | false
            """)
    void variantIsGuessedRenamedOnlyIfItsWordsAreLikeAndNotASiblings(String arms, boolean isGuessed)
            throws IOException {
        String patched = Road.of(1)
                .replace("\"Low road 1.\" => Way::Low, \"High road 1.\" => Way::High", arms)
                .replace("Way::Low", "Way::Vale")
                .replace("Low, High", "Vale, High");
        String draft = briefly(Road.of(1), patched, Migrations.NONE).draft();
        assertThat(draft != null && draft.contains("crate::Way::Low: crate::Way::Vale"))
                .isEqualTo(isGuessed);
    }

    @Test
    void choiceThatResemblesNoOldOneIsNotGuessedToBeOneRenamed() throws IOException {
        String old = "#[entry] fn A() { choice!(id = \"old\", \"Wait.\" => 1, \"Run.\" => 2); s!(\"Dusk.\"); }";
        String patched = old.replace("old", "new").replace("Wait.", "Sing.").replace("Run.", "Hum.");
        assertThat(String.valueOf(briefly(old, patched, Migrations.NONE).draft()))
                .doesNotContain("renames");
    }

    @Test
    void draftForARenamedSceneBehindANewChoiceKeepsEveryDecision() throws IOException {
        Path example = Project.ROOT.resolve("examples/observatory/v2");
        for (String module : List.of("dome.kagari", "dawn.kagari", "stage.kagari")) {
            Files.copy(example.resolve(module), folder.resolve(module));
        }
        String old = Files.readString(example.resolve("main.kagari"));
        PatchCheck check = check(
                        old,
                        old.replace(
                                        "    chores();",
                                        "choice!(id = \"tea\", \"Brew a pot.\" => 0, \"Go without.\" => 1); jobs();")
                                .replace("fn chores", "fn jobs"))
                .typedArguments(List.of("false"));
        Migrations draft = Migrations.read(
                Files.writeString(folder.resolve("draft.yaml"), check.run().draft()));
        assertThat(List.of(
                        draft.renames().size(),
                        draft.defaults().size(),
                        draft.removed().size()))
                .containsExactly(1, 1, 0);
        assertThat(assertSavesSurvive(check.migrations(draft)).changes()).isEmpty();
    }

    @Test
    void noDefaultIsDraftedInPlaceOfADecisionThatMattered() throws IOException {
        String other =
                "if choice!(id = \"toll\", \"Pay.\" => true, \"Jump it.\" => false) { SUM += 1000; } else { SUM += 2000; }\n";
        CheckReport report = check(OLD, OLD.replace(Road.stop(3), other)).run();
        assertThat(report.draft()).isNull();
        assertThat(report.notes())
                .singleElement()
                .asString()
                .contains("crate::Road/m3", "would replace what players chose");
    }

    @Test
    void ofSeveralDefaultsTheOneThatChangesNothingIsDraftedEvenBeforeAnotherBreak() throws IOException {
        String fresh = "if choice!(id = \"toll\", \"Pay.\" => true, \"Walk by.\" => false) { SUM += 1000; }\n";
        assertThat(check(OLD, OLD.replace(Road.stop(1), fresh + Road.stop(1)).replace("\"m2\"", "\"second\""))
                        .run()
                        .draft())
                .contains("Walk by.")
                .doesNotContain("Pay.");
    }

    @Test
    void problemsComeWithAdviceAndAnErrorIsBlamedOnTheChoiceBeforeIt() throws IOException {
        CheckReport.Problem question = check(
                        OLD, OLD.replace(Road.stop(3), "ask!(id = \"who\", \"Who?\");" + Road.stop(3)))
                .run()
                .problems()
                .get(0);
        assertThat(question.advice()).contains("new question", "no migration");
        CheckReport.Problem error = check(OLD, OLD.replace(Road.stop(3), Road.stop(3) + "SUM /= SUM - SUM;"))
                .run()
                .problems()
                .get(0);
        assertThat(List.of(error.cause(), error.choice())).containsExactly("runtime-error", "crate::Road/m3");
    }

    @Test
    void approximateSavesHaveAReasonAPlaceAndNames() throws IOException {
        String story = "#[entry] fn A() { s!(\"The gate is shut.\"); s!(\"A wren sings.\"); s!(\"You go home.\"); }";
        CheckReport report =
                check(story, story.replace("A wren sings.", "Thunder rolls.")).run();
        assertThat(report.approximations()).singleElement().satisfies(one -> {
            assertThat(one.reason()).contains("Thunder rolls.");
            assertThat(one.place()).isEqualTo("crate::A");
            assertThat(one.saves()).hasSize(report.approximate());
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void choiceWithANewIdEnumAndWordsIsRenamedAndNeverReplaced(long seed) throws IOException {
        String old = """
                enum Pace { Slow, Fast }
                static mut TIRED: i64 = 0;
                #[entry] fn A() {
                    if choice!(id = "pace", "Amble." => Pace::Slow, "Hurry." => Pace::Fast) == Pace::Fast { TIRED += 1; }
                    s!("You arrive.");
                }""";
        PatchCheck check = check(
                        old,
                        old.replace("Pace", "Gait")
                                .replace("pace", "gait")
                                .replace("Amble", "Stroll")
                                .replace("Hurry", "Run"))
                .start(Start.seeded(seed));
        Migrations draft = Migrations.read(
                Files.writeString(folder.resolve("draft.yaml"), check.run().draft()));
        assertThat(draft.removed()).isEmpty();
        assertThat(assertSavesSurvive(check.migrations(draft)).changes()).isEmpty();
    }

    @Test
    void defaultIsJudgedByTheSavesThatItWouldHarm() throws IOException {
        String fresh = "if choice!(id = \"pond\", \"Jump in.\" => true, \"Walk round.\" => false) { SUM = 0; }\n";
        assertThat(check(OLD, OLD.replace(Road.stop(2), fresh + Road.stop(2)))
                        .run()
                        .draft())
                .contains("Walk round.");
    }

    @Test
    void swappedChoicesGetNoDefault() throws IOException {
        CheckReport report = check(
                        OLD, OLD.replace(Road.stop(4), "").replace(Road.stop(2), Road.stop(4) + Road.stop(2)))
                .run();
        assertThat(report.problems().get(0).advice()).contains("another order");
        assertThat(report.draft()).isNull();
    }
}
