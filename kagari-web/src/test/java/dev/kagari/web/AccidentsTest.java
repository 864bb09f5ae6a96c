package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Taps, clicks and keys that were meant for something else decide nothing. */
class AccidentsTest extends ServedStory {
    private static final String WEB = "preset: web-large";

    @Test
    void tappingOnTakesNoOptionUntilThePlayerPauses() throws IOException {
        profile.addInitScript("window.now = 0; performance.now = () => now;");
        serve(WEB, INN);
        Tab tab = open();
        tab.page().setViewportSize(360, 640);
        BoundingBox option = tab.press("Space").button("The cellar.").boundingBox();
        tab.press("ArrowLeft");
        for (int tap = 0; tap < 14; tap++) {
            tab.page().evaluate("now += 550");
            tab.page().mouse().click(option.x + 100, option.y + 10);
            tab.button("The cellar.").waitFor();
        }
        assertThat(tab.says("The story waits for you").find("#before .reply")).hasCount(0);
        tab.page().evaluate("now += 1300");
        tab.page().mouse().click(option.x + 100, option.y + 10);
        tab.shows("Mind the beam.");
    }

    @Test
    void doubleClickOnAConfirmationDoesNotReachTheCardBeneath() throws IOException {
        profile.addInitScript("performance.now = () => 0;");
        serve(WEB, INN);
        Tab tab = open().saveIn("0").press("s").click("Delete Slot 1");
        tab.page()
                .evaluate(
                        "document.querySelector('.saves').addEventListener('click', () => (window.fellThrough = true))");
        tab.button("Delete").dblclick();
        assertThat(tab.card("0")).containsText("Empty");
        assertThat(tab.page().evaluate("window.fellThrough")).isNull();
    }

    @Test
    void quickClicksSelectNothingAndReadOn() throws IOException {
        serve(WEB, "#[entry] fn A() { for i in 0..9 { s!(\"Some words on line {i}.\"); } }");
        Tab tab = open();
        BoundingBox text = tab.find("#text").boundingBox();
        tab.page().mouse().move(text.x + 20, text.y + 10);
        for (int clicks = 1; clicks < 5; clicks++) {
            tab.page().mouse().down(new Mouse.DownOptions().setClickCount(clicks));
            tab.page().mouse().up(new Mouse.UpOptions().setClickCount(clicks));
            tab.shows("Some words on line " + clicks + ".");
        }
    }

    @Test
    void enterTooManyAnswersNothingAndTheKeysReachTheEnd() throws IOException {
        serve(WEB, INN.replace("Good night, {name}.", "{name} sleeps."));
        Tab tab = toSupper(open()).press("Enter", "Enter", "Enter", "Enter").shows("Sign the book?");
        assertThat(tab.press("Escape").find("#decision")).isFocused();
        tab.press("ArrowDown").page().keyboard().insertText("نور الهدى");
        assertThat(tab.press("Enter").find("#text span")).hasAttribute("dir", "ltr");
        tab.press("Enter", "Enter", "ArrowDown", "Enter").shows("The inn is full.");
    }

    @Test
    void newGameOnTheWelcomeSheetStartsOneWhileAnotherIsUnderWay() throws IOException {
        serve("preset: web-small", INN);
        Tab stale = open().press("Space", "1", "Space", "l");
        assertThat(stale.card("auto-0")).isVisible();
        Tab ahead = toSupper(open().click("New game"));
        ahead.hide();
        assertThat(ahead.press("l").card("auto-0")).containsText("It comes cold.");
        stale.page().close();
        Tab next = open();
        assertThat(next.button("Stay here")).isVisible();
        next.click("New game").shows("The inn is full.");
    }

    @Test
    void storysFaultIsToldInPlainWordsAndGoesWithTheNextMove() throws IOException {
        serve(WEB, INN.replace("COINS -= 2;", "COINS /= COINS - 5;"));
        Tab tab = open().press("Space", "1").says("The story has a fault here");
        assertThat(troubles).singleElement().asString().contains("inn.kagari:");
        assertThat(tab.press("ArrowLeft").find(".failure")).hasCount(0);
    }
}
