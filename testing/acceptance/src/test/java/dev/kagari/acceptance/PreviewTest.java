package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.preview.Preview;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The preview's API, on both engines. The page around it is tested in kagari-web. */
class PreviewTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String WALK = """
            enum Way { Hill, Shore }
            static mut STEPS: i64 = 0;
            const fn porch(screen: Screen) -> Screen { Screen::new().background("porch.png") }
            const fn lane(screen: Screen) -> Screen { Screen::new().background("lane.png") }
            const fn dog(screen: Screen) -> Screen { screen.show("dog", "dog.png") }
            const fn rain(screen: Screen) -> Screen { screen.music(sound()) }
            const fn sound() -> str { "rain.ogg" }
            const fn gull(screen: Screen) -> Screen { screen.show("gull", "gull.png") }
            #[entry] fn Walk() {
                s!(render = porch, "The door sticks.");
                s!(render = lane, "The lane is wet.");
                s!(render = dog, "A dog joins you.");
                let way = choice!(id = "way", "Up the hill." => Way::Hill, "Along the shore." => Way::Shore);
                STEPS += 10;
                s!(render = rain, "It begins to rain.");
                choice!(id = "coat", "Button up." => 0, "Get wet." => 1);
                s!(render = gull, "A gull follows you for {STEPS} steps.");
                s!("You turn back.");
            }
            """;

    private final Studio studio = Kagari.builder().studio();

    @TempDir
    Path folder;

    private Story script(String source) throws IOException {
        return studio.readStory(Files.writeString(folder.resolve("main.kagari"), source));
    }

    private Preview atTheGull() throws IOException {
        Preview preview = studio.preview(script(WALK), Start.seeded(1));
        preview.next();
        preview.next();
        preview.next();
        preview.choose(1);
        preview.next();
        preview.choose(0);
        return preview;
    }

    private static Preview.Frame now(Preview preview) {
        return preview.frames(1).get(0);
    }

    private static int siteOf(Preview preview, String text) {
        return ((OutlinedStory) preview.story())
                .sites().stream().map(Site::text).toList().indexOf(text);
    }

    @Test
    void editKeepsTheStepAndShowsItsNewTextScreenAndVariables() throws IOException {
        Preview preview = atTheGull();

        Preview.Status status = preview.update(script(WALK.replace("+= 10", "+= 40")
                .replace("lane.png", "road.png")
                .replace("A gull", "A fat gull")
                .replace("STEPS +=", "s!(\"A new line.\"); STEPS +=")));

        assertThat(((Preview.InPlace) status).changed()).containsExactly("crate::STEPS");
        assertThat(show(now(preview).position())).isEqualTo("A fat gull follows you for 40 steps.");
        assertThat(now(preview).screen().background()).isEqualTo("road.png");
        assertThat(preview.variables()).containsEntry("crate::STEPS", Value.of(40));
    }

    @Test
    void undoingTheDeletionOfTheLineReturnsToIt() throws IOException {
        Preview preview = atTheGull();

        preview.update(script(WALK.replace("s!(render = gull", "// ")));
        assertThat(show(now(preview).position())).isEqualTo("You turn back.");
        preview.update(script(WALK));

        assertThat(show(now(preview).position())).startsWith("A gull");
    }

    @Test
    void divergenceStandsAtItsChoiceUntilAnEditOrADecisionMendsIt() throws IOException {
        Preview preview = atTheGull();
        Story noShore = script(WALK.replace("Way::Shore)", "Way::Wood)")
                .replace("Shore }", "Wood }")
                .replace("Along the shore", "Into trees"));

        assertThat(((Preview.Diverged) preview.update(noShore)).why()).isInstanceOf(Divergence.MissingArm.class);
        assertThat(now(preview).index()).isEqualTo(3);
        assertThat(preview.update(script(WALK + "// mended"))).isInstanceOf(Preview.InPlace.class);
        assertThat(show(now(preview).position())).startsWith("A gull");

        preview.update(noShore);
        preview.choose(0);
        assertThat(preview.frames(100).stream().map(Preview.Frame::reply).filter(Objects::nonNull))
                .containsExactly("Up the hill.", "Button up.");
        assertThat(show(now(preview).position())).startsWith("A gull");
    }

    @Test
    void storyThatCannotBeginLeavesTheOldOneShowing() throws IOException {
        Preview preview = atTheGull();

        assertThat(preview.update(script(WALK.replace("Walk()", "Walk(far: bool)"))))
                .isInstanceOf(Preview.Stale.class);

        assertThat(show(now(preview).position())).startsWith("A gull");
    }

    @Test
    void rendersRunFromTheLastKeyframeAndAfterAnEditOnlyFromTheFirstUseOfWhatChanged() throws IOException {
        Preview preview = atTheGull();
        now(preview);
        assertThat(preview.rendersRun())
                .as("lane, dog, rain and gull, but not porch")
                .isEqualTo(4);

        preview.update(script(WALK.replace("The lane is wet", "The lane is dry")));
        now(preview);
        assertThat(preview.rendersRun()).isEqualTo(4);

        preview.update(script(WALK.replace("rain.ogg", "hail.ogg")));
        assertThat(now(preview).screen().music()).isEqualTo("hail.ogg");
        assertThat(preview.rendersRun()).as("rain and gull again").isEqualTo(6);
    }

    @Test
    void failedStepChangesNothing() throws IOException {
        Preview preview = studio.preview(
                script(
                        "static mut N: i64 = 0; #[entry] fn A() { s!(\"One.\"); N += 1; N = 5 / (N - 1); s!(\"Two.\"); }"),
                Start.seeded(1));

        assertThatThrownBy(preview::next).isInstanceOf(StoryException.class);

        assertThat(show(now(preview).position())).isEqualTo("One.");
        assertThat(preview.variables()).containsEntry("crate::N", Value.of(0));
    }

    @Test
    void jumpFindsPasswordsCountersAndDrawsAndAdmitsDefeat() throws IOException {
        Preview preview = studio.preview(script("""
                static mut KNOCKS: i64 = 0;
                #[entry] fn Door() {
                    if ask!(id = "word", "The word?") != "marmalade" { return; }
                    while choice!(id = "knock", "Knock." => true, "Leave." => false, "Run." => false) { KNOCKS += 1; }
                    if KNOCKS == 25 && rng_choose::<Int<1, 3>>() == 2 { s!("It opens."); }
                    if KNOCKS < 0 { s!("Never."); }
                }
                """), Start.seeded(1));

        assertThat(preview.jumpTo(siteOf(preview, "It opens."), PATIENCE)).isTrue();
        assertThat(preview.jumpTo(siteOf(preview, "Never."), Duration.ofMillis(50)))
                .isFalse();

        assertThat(show(now(preview).position())).isEqualTo("It opens.");
        assertThat(preview.variables()).containsEntry("crate::KNOCKS", Value.of(25));
    }

    @ParameterizedTest
    @CsvSource({"examples/observatory/v2/main.kagari, 60", "examples/ferry/ferry.ink.json, 100"})
    void outlineReachesEveryStepOfTheExamples(String file, int fewestSites) {
        Story story = studio.readStory(Project.ROOT.resolve(file));
        Start start = file.endsWith(".kagari") ? Start.seeded(1).at(null, Value.of(true)) : Start.seeded(1);
        Preview preview = studio.preview(story, start);
        List<Site> sites = ((OutlinedStory) story).sites();
        assertThat(sites).hasSizeGreaterThan(fewestSites);

        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            assertThat(preview.jumpTo(i, PATIENCE)).as(site.toString()).isTrue();
            assertThat(preview.sites()).contains(i);
            if (site.kind() == Site.Kind.LINE) {
                assertThat(show(now(preview).position()))
                        .contains(site.text().split("…", -1)[0].strip());
            }
        }
    }

    @Test
    void authorAnswersRewindsAndJumpsBackWithinThePath() throws IOException {
        Preview preview = studio.preview(
                script(
                        "#[entry] fn A() { let name = ask!(id = \"who\", \"Who?\"); s!(\"Hello.\"); s!(\"Bye, {name}.\"); }"),
                Start.seeded(42));
        assertThatThrownBy(preview::next).hasMessageContaining("no line to leave");
        preview.answer("Kim");
        assertThatThrownBy(() -> preview.answer("Jo")).hasMessageContaining("nothing to answer");
        preview.next();
        assertThat(preview.frames(2))
                .extracting(frame -> show(frame.position()))
                .containsExactly("Hello.", "Bye, Kim.");
        assertThat(preview.frames(3).get(0).reply()).isEqualTo("Kim");
        assertThat(preview.seed()).isEqualTo(42);

        for (int index : new int[] {-1, 3}) {
            assertThatThrownBy(() -> preview.rewind(index)).hasMessageContaining("Use 0 to 2");
        }
        for (int site : new int[] {-1, ((OutlinedStory) preview.story()).sites().size()}) {
            assertThatThrownBy(() -> preview.jumpTo(site, PATIENCE)).hasMessageContaining("no site");
        }
        preview.rewind(2);
        preview.jumpTo(siteOf(preview, "Hello."), Duration.ZERO);
        assertThat(preview.frames(9)).extracting(Preview.Frame::reply).containsExactly("Kim", null);
        preview.rewind(0);
        assertThat(show(now(preview).position())).isEqualTo("Who?");
    }

    @Test
    void editThatFailsBeforeAnyChoiceBeginsAgainAndItsMendingReturns() throws IOException {
        Preview preview = atTheGull();

        preview.update(script(WALK.replace("s!(render = dog", "STEPS /= STEPS; s!(render = dog")));

        assertThat(((Preview.Diverged) preview.status()).why()).isInstanceOf(Divergence.RuntimeError.class);
        assertThat(now(preview).index()).isZero();
        preview.next();
        assertThat(preview.update(script(WALK))).isEqualTo(new Preview.InPlace(List.of(), List.of()));
        assertThat(show(now(preview).position())).startsWith("A gull");
    }

    @Test
    void undoingAnEditAfterAMoveKeepsTheNewPlace() throws IOException {
        Preview preview = atTheGull();
        preview.update(script(WALK + "// edited"));
        preview.rewind(1);
        preview.update(script(WALK));
        assertThat(now(preview).index()).isEqualTo(1);
    }

    @Test
    void placeOutlastsReadingBackWhileThePathIsBroken() throws IOException {
        Preview preview = atTheGull();
        preview.update(script(WALK.replace(", \"Along the shore.\" => Way::Shore", "")));
        preview.rewind(1);
        preview.next();
        byte[] bookmark = preview.bookmark();
        preview.update(script(WALK.replace("Along the shore.", "By the shore.")));
        assertThat(show(now(preview).position())).startsWith("A gull");

        Preview later = studio.preview(script(WALK), Start.seeded(2));
        later.returnTo(Arrays.copyOf(bookmark, 50));
        assertThat(now(later).index()).isZero();
        later.returnTo(bookmark);
        assertThat(show(now(later).position())).startsWith("A gull");
    }

    @Test
    void placeOutlastsSavingTheLineEmptyAndTypingItAnew() throws IOException {
        Preview preview = atTheGull();
        preview.update(script(WALK.replace("A gull follows you for {STEPS} steps.", "")));
        preview.update(script(WALK.replace("A gull follows you for {STEPS} steps.", "Nothing stirs.")));
        assertThat(show(now(preview).position())).isEqualTo("Nothing stirs.");
    }

    @Test
    void outlineHasTheWordsOfQuestionsAndTheNamesOfValues() throws IOException {
        Story story = script(
                "fn Other() { s!(\"Later.\"); } #[entry] fn A() { let name = ask!(id = \"n\", \"Who is it?\"); s!(\"Hello, {name}.\"); Other(); }");
        assertThat(((OutlinedStory) story).sites())
                .extracting(Site::written)
                .containsExactlyInAnyOrder("Who is it?", "Hello, {name}.", "Later.");
    }

    @Test
    void everyMissingOrCurlyQuoteOfTheExampleIsBlamedOnItsOwnLineAlone() throws IOException {
        Path example = Project.ROOT.resolve("examples/observatory/v2");
        for (String module : List.of("dome.kagari", "dawn.kagari", "stage.kagari")) {
            Files.copy(example.resolve(module), folder.resolve(module));
        }
        String text = Files.readString(example.resolve("main.kagari")) + "\nfn verse() { s!(\"Two\nlines.\"); }";
        int tried = 0;
        for (int at = text.indexOf('"'); at < text.lastIndexOf("fn verse"); at = text.indexOf('"', at + 1)) {
            String before = text.substring(0, at);
            for (String instead : before.substring(before.lastIndexOf('\n') + 1).contains("//")
                    ? List.<String>of()
                    : List.of("", "”")) {
                String broken = before + instead + text.substring(at + 1);
                String error = catchThrowable(() -> script(broken)).getMessage();
                assertThat(Pattern.compile("kagari:([0-9]+):")
                                .matcher(error)
                                .results()
                                .map(line -> Long.valueOf(line.group(1))))
                        .as(error)
                        .containsOnly(before.lines().count());
                tried++;
            }
        }
        assertThat(tried).isGreaterThan(100);
    }
}
