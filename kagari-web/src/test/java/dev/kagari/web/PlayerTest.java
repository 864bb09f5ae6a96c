package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a player sees and does. */
class PlayerTest extends ServedStory {
    private static final String WEB = "preset: web-large";
    private static final int ENOUGH_TO_PLAY = 4;

    @Test
    void inkStoryHasItsPicturesSpeakerAndMusicAndItsSaveAThumbnail() throws IOException {
        serve(wired(WEB), FERRY);
        Tab tab = open().press("Space", "Space", "1", "Space", "Space");

        assertThat(tab.find("#speaker")).hasText("Mr Lumb");
        assertThat(tab.find(".backdrop")).hasJSProperty("naturalWidth", 1280);
        assertThat(tab.find("audio[src*='river.ogg']")).hasJSProperty("paused", false);
        assertThat(tab.find("audio[src*='river.ogg']")).hasJSProperty("readyState", ENOUGH_TO_PLAY);

        tab.saveIn("0").press("l");
        assertThat(tab.card("0")).containsText("Mr Lumb Lumb. Bridge Company.");
        assertThat(tab.card("0").locator("time")).isVisible();
        assertThat(tab.card("0").locator("img")).hasJSProperty("naturalWidth", 320);
        assertThat(tab.card("0").locator("img")).hasJSProperty("naturalHeight", 180);
    }

    @Test
    void scriptShowsItsSpriteSpeaksItsVoiceAndPaintsItsBackgroundIntoTheThumbnail() throws IOException {
        String picture =
                "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='9'><path d='M0 0h16v9H0z' fill='%s'/></svg>";
        write("hall.svg", picture.formatted("#c81e0a"));
        write("host.svg", picture.formatted("none"));
        Files.copy(FERRY.resolveSibling("silence.ogg"), folder.resolve("a #1 & 100%.ogg"));
        serve(WEB, INN.replace("who = \"Host\",", "voice = \"a #1 & 100%.ogg\","));
        Tab tab = open().press("Space", "1");

        assertThat(tab.find(".sprite")).hasJSProperty("naturalWidth", 16);
        assertThat(tab.find("audio[src*='100']")).hasJSProperty("readyState", ENOUGH_TO_PLAY);
        assertThat(tab.saveIn("0").press("l").card("0").locator("img").evaluate("""
                async (img) => {
                  await img.decode();
                  const pen = document.createElement("canvas").getContext("2d");
                  pen.drawImage(img, 0, 0);
                  return pen.getImageData(5, 5, 1, 1).data.join();
                }"""))
                .isEqualTo("200,30,10,255");
    }

    @Test
    void mouseAlonePlaysAtAPhonesWidthWithEverythingOnScreen() throws IOException {
        serve(WEB, INN);
        Tab tab = open();
        tab.page().setViewportSize(320, 568);

        tab.find("#text").click(new Locator.ClickOptions().setPosition(1, 1));
        tab.button("The cellar.").click(new Locator.ClickOptions().setPosition(200, 10));
        tab.shows("Mind the beam.");
        assertThat(tab.find("#stage.plain #before")).hasText("The inn is full.The cellar.");
        tab.button("Next line").click();
        assertThat(tab.find(".option")).hasCount(2);

        assertButtonsFitAPhone(tab, 10);

        tab.click("Pie.").shows("It comes cold.").click("Next line").shows("You eat it anyway.");
        assertButtonsFitAPhone(tab.click("Next line").shows("Sign the book?"), 9);
    }

    private static void assertButtonsFitAPhone(Tab tab, int buttons) {
        assertThat(tab.find("#stage button:visible").all()).hasSize(buttons).allSatisfy(button -> {
            BoundingBox box = button.boundingBox();
            assertThat(box.x).isBetween(0.0, 320 - box.width);
            assertThat(box.y).isBetween(0.0, 568 - box.height);
        });
    }

    @Test
    void keyboardAndScreenReaderCanFollowAndAHeldKeyDecidesNothing() throws IOException {
        serve(WEB, INN);
        Tab tab = open().press("Enter", "Enter", "Space");

        assertThat(tab.find("[aria-live]")).hasText("The inn is full.");
        assertThat(tab.find("#decision")).isFocused();
        assertThat(tab.find("#decision")).matchesAriaSnapshot("""
                - group "Choose one of 2":
                  - button "The attic."
                  - button "The cellar."
                """);
        tab.press("ArrowUp", "Enter").shows("Mind the beam.");
        assertThat(tab.find("#before .reply")).hasText("The cellar.");
        assertThat(tab.button("Next line")).isFocused();
    }

    @Test
    void backlogRewindsByKeysAndSkipPassesOverWhatWasRead() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open()).press("Space", "b");

        assertThat(tab.find(".backlog li")).hasCount(6);
        assertThat(tab.find(".backlog .mark")).hasCount(0);
        assertThat(tab.press("b").find("dialog")).hasCount(0);
        assertThat(tab.press("b").find(".backlog [aria-current]")).isFocused();
        tab.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter").shows("Mind the beam.");
        assertThat(tab.find("#read")).isVisible();

        tab.press("k", "1", "k").shows("Sign the book?");
    }

    @Test
    void quickLoadReturnsToTheQuickSaveAndSaysSoIfThereIsNone() throws IOException {
        serve(WEB, INN);

        toSupper(open())
                .press("r")
                .says("There is no quick save yet.")
                .press("q", "Space", "r")
                .shows("It comes cold.");
    }

    @Test
    void exportedSaveLoadsInAnotherBrowserWhereItsLinesAreUnread() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open()).saveIn("3").press("l");
        Path file = folder.resolve("exported");
        tab.page().waitForDownload(() -> tab.click("Export Slot 4")).saveAs(file);

        try (BrowserContext other = Chromium.newProfile()) {
            Tab there = Tab.open(other, server.address())
                    .shows("The inn is full.")
                    .press("l")
                    .says("There are no saves yet.");
            there.find("[type=file]").setInputFiles(write("notes.txt", "<b>not a save</b>"));
            there.says("This file is not a save");
            there.find("[type=file]").setInputFiles(file);
            assertThat(there.says("Imported into Slot 1.").find(".failure")).hasCount(0);
            there.card("0").press("Enter");
            there.shows("It comes cold.").press("b");
            assertThat(there.find(".backlog .mark")).hasText("Unread");
        }
    }

    @Test
    void replacingAndDeletingAskFirst() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open().saveIn("0")).press("s");

        tab.card("0").press("Enter");
        tab.click("Keep it").click("Delete Slot 1").click("Keep it");
        assertThat(tab.card("0")).containsText("The inn is full.");
        tab.card("0").press("Enter");
        assertThat(tab.click("Replace").card("0")).containsText("It comes cold.");
        assertThat(tab.click("Delete Slot 1").click("Delete").card("0")).containsText("Empty");
    }

    @Test
    void divergenceIsExplainedAndRecoveryGoesOnWithTheOldChoices() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open()).saveIn("0");
        serve(WEB, INN.replace("COINS -= 2;", "choice!(id = \"pay\", \"Pay now.\" => 0, \"Pay later.\" => 1);"));

        tab.reload().click("New game").load("0").says("An update has changed the story at choice 2 of this save");
        assertThat(tab.find("dialog")).not().containsText("crate");
        assertThat(tab.button("Carry on")).hasCount(0);
        tab.click("Recover").says("your 1 saved choice will follow").reload().says("your 1 saved choice will follow");
        tab.click("Pay later.").shows("It comes cold.");

        assertThat(tab.find("#before .reply")).hasText(new String[] {"The cellar.", "Pay later.", "Pie."});
    }

    @Test
    void inkSaveThatNoLongerFitsIsCarriedWithTheOfferToReplay() throws IOException {
        serve(wired(WEB), FERRY);
        Tab tab = open().press("Space", "Space", "1", "Space", "Space", "Space", "Space")
                .saveIn("0");
        String lead = tab.find("#text").textContent();
        serve(
                wired(WEB),
                write(
                        "ferry.json",
                        Files.readString(FERRY)
                                .replaceFirst("Light the bow lamp\\.", "Whistle.")
                                .replace(
                                        "It takes three matches. The fog, which was grey, is now yellow.",
                                        "Nobody comes.")));

        tab.reload().click("New game").load("0").says("Loaded, with differences");
        tab.click("Play on").shows(lead);
        tab.load("0").click("Recover").says("will follow");
        assertThat(tab.button("Whistle.")).isVisible();
    }

    @Test
    void markupInAStoryOrAnAnswerStaysText() throws IOException {
        String markup = "<img src=x onerror=alert(1)><b>";
        serve(WEB, INN.replace("Pie.", markup));
        Tab tab = toSupper(open()).press("Space", "Space");

        tab.page().keyboard().insertText(markup);
        tab.press("Enter").shows("Good night, " + markup + ".").saveIn("0").press("l");
        assertThat(tab.card("0")).containsText(markup + " Good night, " + markup);
        tab.closeSheet().press("b");

        assertThat(tab.find(".backlog .reply")).hasText(new String[] {"The cellar.", markup, markup});
        assertThat(tab.find("img[src=x]")).hasCount(0);
        assertThatThrownBy(() -> tab.page().evaluate("document.body.innerHTML = '<p>'"))
                .hasMessageContaining("TrustedHTML");
    }
}
