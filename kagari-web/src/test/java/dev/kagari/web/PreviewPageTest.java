package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The preview as an author has it, who edits the files on disk. */
class PreviewPageTest extends ServedStory {
    private static final String PICTURE = "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='9'/>";

    private Tab preview(String script) throws IOException {
        server = StoryServer.preview(wired("preset: novel"), Serving.of(write("inn.kagari", script)));
        return open();
    }

    @Test
    void editKeepsTheStepAndNothingButThePlaceIsStored() throws IOException {
        Tab tab = toSupper(preview(INN));

        write(
                "inn.kagari",
                INN.replace("It comes cold.", "It comes stone cold.").replace("-= 2;", "-= 4; s!(\"New.\");"));

        tab.shows("It comes stone cold.").reload().shows("It comes stone cold.");
        assertThat(tab.find("#variables")).hasText("COINS1");
        assertThat(tab.find("#outline [aria-current]")).hasText("It comes stone cold.");
        server.close();
        assertThat((List<?>) tab.page().evaluate("Object.keys(localStorage)"))
                .singleElement()
                .asString()
                .startsWith("kagari:place:");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void compileErrorInAModuleShowsOverTheLastGoodScreen() throws IOException {
        write("more.kagari", "");
        Tab tab = toSupper(preview("mod more;" + INN));

        write("more.kagari", "fn broken( {");
        tab.says("more.kagari:1:").shows("It comes cold.");

        write("more.kagari", "fn mended() {}");
        assertThat(tab.find(".banner")).hasCount(0);
    }

    @Test
    void divergenceShowsItsChoice() throws IOException {
        Tab tab = toSupper(preview(INN));

        write("inn.kagari", INN.replace("\"The cellar.\" =>", "\"The cellar.\" if COINS > 9 =>"));
        assertThat(tab.says("no longer offers").find(".banner")).containsText("of your path");
        assertThat(tab.find(".option span")).hasText("The attic.");

        tab.click("The attic.").shows("It comes cold.");
        assertThat(tab.find(".banner")).hasCount(0);
    }

    @Test
    void outlineJumpsToAStepByAPathThatReachesIt() throws IOException {
        Tab tab = preview(INN);

        tab.find("#outline input").fill("anyway");
        tab.find("#outline ol button").click();

        tab.shows("You eat it anyway.");
        assertThat(tab.find("#variables")).hasText("COINS3");
    }

    @Test
    void editedRenderRedrawsOnlyTheScreensFromItsFirstUse() throws IOException {
        for (String name : List.of("hall.svg", "host.svg", "cook.svg")) {
            write(name, PICTURE);
        }
        Tab tab = toSupper(preview(INN));

        write("inn.kagari", INN.replace("host.svg", "cook.svg"));

        assertThat(tab.find("#strip .redrawn b")).hasText(new String[] {"3", "4", "5"});
        assertThat(tab.find("#facts")).containsText("1 render run, 3 screens redrawn");
        assertThat(tab.find("#scene .sprite[src*=cook]")).isVisible();
    }

    @Test
    void pictureThatWasMissingAppearsOnceItIsThere() throws IOException {
        Tab tab = preview(INN);
        assertThat(tab.find("#facts")).containsText("hall.svg");

        write("hall.svg", PICTURE);

        assertThat(tab.find("#scene .backdrop")).isVisible();
    }

    @Test
    void inkFollowsAFileThatAnEditorReplaces() throws IOException {
        Path story = Files.copy(FERRY, folder.resolve("ferry.json"));
        server = StoryServer.preview(Kagari.builder(), Serving.of(story));
        Tab tab = open().press("Space", "Space", "1");

        Path draft = write("ferry.tmp", Files.readString(FERRY).replace("three matches", "nine matches"));
        Files.move(draft, story, StandardCopyOption.ATOMIC_MOVE);

        tab.shows("It takes nine matches. The fog, which was grey, is now yellow.");
    }

    @Test
    void placeOutlastsTheServerAndAStartOnABrokenStory() throws IOException {
        Tab tab = toSupper(preview(INN));
        tab.page().evaluate("localStorage.clear()");
        tab.reload().page().waitForFunction("localStorage.length > 0");
        var serving = new Serving(
                folder.resolve("inn.kagari"),
                server.address().getPort(),
                any -> Start.random(),
                null,
                "",
                List.of(),
                troubles::add);
        server.close();
        write("inn.kagari", INN.replace("It comes cold.\"", "It comes cold."));
        server = StoryServer.preview(Kagari.builder(), serving);
        tab.says("inn.kagari:12:");
        write("inn.kagari", INN.replace("It comes cold.", "It comes quite cold."));
        tab.shows("It comes quite cold.");
        assertThat(tab.find("#before .reply")).hasText(new String[] {"The cellar.", "Pie."});
    }

    @Test
    void editorThatTruncatesBeforeItWritesLosesNothing() throws IOException {
        Tab tab = toSupper(preview(INN));
        write("inn.kagari", "");
        tab.find(".banner").waitFor();
        write("inn.kagari", INN.replace("It comes cold.", "It comes very cold."));
        assertThat(tab.shows("It comes very cold.").find(".banner")).hasCount(0);
    }

    @Test
    void followsTheMigrationsAndDropsAnErrorThatIsMended() throws IOException {
        Path migrations = write("migrations.yaml", "{}");
        Path story = write("inn.kagari", INN.replace("s!(\"You eat", "COINS /= COINS - 3; s!(\"You eat"));
        server = StoryServer.preview(
                Kagari.builder(),
                new Serving(
                        story,
                        0,
                        any -> Start.random().withMigrations(Migrations.read(migrations)),
                        null,
                        "",
                        List.of(migrations),
                        troubles::add));
        Tab tab = toSupper(open()).press("Space").says("inn.kagari:");
        write(
                "inn.kagari",
                INN.replace("COINS -= 2;", "choice!(id = \"pay\", \"Pay now.\" => 0, \"Pay later.\" => 1);"));
        assertThat(tab.says("Undo the edit").find(".failure")).hasCount(0);
        write("migrations.yaml", "defaults: [Pay later.]");
        tab.shows("It comes cold.");
    }

    @Test
    void outlineBeginsWithTheEntryAndFindsAQuestionByItsWords() throws IOException {
        Tab tab = preview("fn Before() { s!(\"Unused.\"); }" + INN);
        assertThat(tab.find("#outline summary span")).hasText(new String[] {"Inn", "Before"});
        tab.find("#outline input").fill("sign the");
        assertThat(tab.find("#outline ol button")).hasText("Sign the book?");
    }
}
