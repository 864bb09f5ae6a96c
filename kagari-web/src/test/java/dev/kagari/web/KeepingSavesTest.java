package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import dev.kagari.api.Kagari;
import dev.kagari.testkit.ManualClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves through patches, restarts, reloads, closed tabs and full stores. */
class KeepingSavesTest extends ServedStory {
    private static final String WEB = "preset: web-large";
    private static final String PATCHED_INN = INN.replace(
                    "s!(\"It comes cold.\");", "s!(\"You wait.\"); s!(\"It comes cold.\");")
            .replace(
                    "\"Soup.\" => Meal::Soup, \"Pie.\" => Meal::Pie",
                    "\"A pie.\" => Meal::Pie, \"Soup.\" => Meal::Soup");
    private static final String HAS_AUTOSAVE = "Object.keys(localStorage).some((key) => key.includes('/auto/'))";

    private static final String NEWEST_AUTOSAVE =
            "Object.keys(localStorage).filter((key) => key.includes('/auto/')).sort().at(-1)";

    private static String in(String backend) {
        return WEB + "\nbackends: {default: {type: " + backend + "}}";
    }

    /** A tab that goes without a last word, as when its process is killed. */
    private Tab openDoomed() {
        Tab tab = open();
        tab.page().evaluate("Object.defineProperty(document, 'hidden', { value: false })");
        return tab;
    }

    @ParameterizedTest
    @ValueSource(strings = {"localStorage", "indexedDB", "opfs", "pickedFolder"})
    void saveInTheBrowserLoadsOnAPatchedStoryAfterARestart(String backend) throws IOException {
        serve(in(backend), INN);
        Tab tab = open();
        if (backend.equals("pickedFolder")) {
            assertThat(tab.click("Choose a folder").find(".banner, .failure")).hasCount(0);
        }
        toSupper(tab).saveIn("1").press("Space");

        serve(in(backend), PATCHED_INN);
        profile.clearCookies();
        tab.reload().says("You eat it anyway.").click("New game").shows("The inn is full.");
        tab.load("1").shows("It comes cold.").says("Loaded.");

        assertThat(tab.find("#before")).containsText("A pie.You wait.");
        assertThat(folder.resolve("data")).doesNotExist();
        assertThat(troubles).allMatch(trouble -> trouble.contains("folder"));
    }

    @Test
    void teeToOpfsKeepsTheAutosaveWhenLocalStorageIsWiped() throws IOException {
        String tee = WEB + """

                backends: {local: {type: localStorage}, files: {type: opfs}}
                autosave:
                  tee: [{type: singleSlot, backend: local}, {type: singleSlot, backend: files}]
                """;
        serve(tee, INN);
        Tab tab = toSupper(open());

        serve(tee, INN);
        tab.page().evaluate("localStorage.clear()");

        tab.reload().click("Continue").shows("It comes cold.");
    }

    @Test
    void reloadStaysOnTheLineAndAnOpenPageFindsARestartedServer() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open()).reload().shows("It comes cold.");
        assertThat(tab.find("dialog")).hasCount(0);

        serve(WEB, INN);

        tab.click("Continue").shows("It comes cold.");
    }

    @Test
    void closedTabKeepsWhatTheDebounceHadWrittenAndTheServerReportsTheRest() throws IOException {
        var clock = new ManualClock();
        serve(wired(WEB).scheduler(clock), write("inn.kagari", INN));
        Tab tab = openDoomed().press("Space", "2", "Space");
        clock.advance(Duration.ofMillis(200));
        tab.page().waitForCondition(() -> (Boolean) tab.page().evaluate(HAS_AUTOSAVE));
        tab.press("2").page().close();

        serve(WEB, INN);

        assertThat(troubles).singleElement().asString().contains("unsaved", "the page has been closed");
        assertThat(open().click("Continue").shows("Mind the beam.").find(".option"))
                .hasCount(2);
    }

    @Test
    void saveThatWasPendingWhenTheTabClosedIsStoredThroughTheNextTab() throws IOException {
        serve(wired(WEB).scheduler(new ManualClock()), write("inn.kagari", INN));
        Tab tab = toSupper(openDoomed());
        assertThat(tab.page().evaluate(HAS_AUTOSAVE)).isEqualTo(false);
        tab.page().close();

        Tab next = open().shows("It comes cold.");

        assertThat(next.page().evaluate(HAS_AUTOSAVE)).isEqualTo(true);
    }

    @Test
    void placeBetweenChoicesIsAutosavedWithinSeconds() throws IOException {
        profile.clock().install();
        serve("preset: web-small", "#[entry] fn A() { s!(\"One.\"); s!(\"Two.\"); }");
        Tab tab = open().press("Space");

        profile.clock().runFor(3000);

        tab.page().waitForCondition(() -> (Boolean) tab.page().evaluate(HAS_AUTOSAVE));
        assertThat(tab.press("l").card("auto-0")).containsText("Two.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localStorage", "indexedDB", "opfs", "pickedFolder"})
    void twoTabsKeepBothGamesAndBothSavesOfOneSlot(String backend) throws IOException {
        serve(in(backend), INN);
        Tab first = open();
        if (backend.equals("pickedFolder")) {
            assertThat(first.click("Choose a folder").find(".banner, .failure")).hasCount(0);
        }
        Tab second = open();

        toSupper(first).press("q").says("Saved");
        second.press("Space", "1", "q").says("Saved");
        first.press("Space");
        second.press("Space");
        first.page().bringToFront();
        serve(in(backend), INN);

        first.reload().click("Other saves");
        assertThat(first.card("quick")).containsText("Mind the beam.");
        assertThat(first.find(".caption").allTextContents())
                .contains("It comes cold.", "You eat it anyway.")
                .filteredOn("Host Mind the beam."::equals)
                .hasSizeGreaterThanOrEqualTo(2);
    }

    @Test
    void fullStorageIsReportedAndLeavesTheOldSaveWhole() throws IOException {
        serve(WEB, INN.replace("It comes cold.", "It comes cold. " + "Very cold. ".repeat(200)));
        Tab tab = open().press("q").says("Saved").fillLocalStorage();

        tab.press("Space", "2", "Space", "2", "q").says("The storage for saves is full.");

        tab.press("r").shows("The inn is full.");
    }

    @Test
    void fullStorageStillOffersTheLastGame() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open());
        server.close();
        tab.fillLocalStorage();

        serve(WEB, INN.replace("The inn is full.", "A first line that has yet to be marked as read."));

        tab.reload().click("Continue").shows("It comes cold.");
    }

    @Test
    void damagedAutosaveAndMetaAreReportedAndNotOfferedForLoading() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open());
        server.close();
        tab.page()
                .evaluate(
                        "Object.keys(localStorage).forEach((key) => localStorage[key] = localStorage[key].slice(0, -20))");
        tab.page().evaluate("localStorage['kagari~~/game-inn/player/meta/player.meta'] = 'oops'");

        tab.page().close();

        serve(WEB, INN);

        Tab next = open().says("This save is damaged");
        assertThat(next.button("Continue")).hasCount(0);
        assertThat(next.click("New game").find(".failure"))
                .containsText("what you have read and seen could not be read");
    }

    @Test
    void blockedStorageIsReportedAndNotTakenForEmpty() throws IOException {
        profile.addInitScript("""
                Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
                """);
        serve(WEB, INN);

        Tab tab = open().says("is blocked").press("l");

        assertThat(tab.find("dialog")).containsText("is blocked");
        assertThat(tab.find("dialog")).not().containsText("no saves");
    }

    @Test
    void onTheServerEachBrowserHasItsOwnSavesAlsoAfterARestart() throws IOException {
        serve("preset: novel", INN);
        try (BrowserContext other = Chromium.newProfile()) {
            Tab mine = toSupper(open());
            Tab theirs =
                    Tab.open(other, server.address()).shows("The inn is full.").press("Space", "1");
            mine.page().close();
            theirs.page().close();

            serve("preset: novel", INN);

            open().click("Continue").shows("It comes cold.");
            Tab.open(other, server.address()).click("Continue").shows("Mind the beam.");
            assertThat(troubles).isEmpty();
        }
    }

    @Test
    void cardActsOnTheSaveThatItShowsAfterAnotherTabHasMovedIt() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open());
        serve(WEB, INN);
        assertThat(tab.click("Other saves").card("auto-0")).containsText("It comes cold.");
        assertThat(open().click("New game").press("Space", "1", "Space", "l").card("earlier-0"))
                .containsText("It comes cold.");

        tab.page().bringToFront();
        tab.card("auto-0").press("Enter");
        tab.shows("It comes cold.");
    }

    @Test
    void cardWhoseSaveWasReplacedDeletesNothing() throws IOException {
        serve(WEB, INN);
        Tab tab = open();
        Tab other = open();
        assertThat(toSupper(tab).press("q").says("Saved").press("l").card("quick"))
                .containsText("It comes cold.");
        other.page().bringToFront();
        other.press("r").shows("It comes cold.").press("Space", "q").says("Saved");

        tab.page().bringToFront();
        tab.click("Delete Quick save").click("Delete").says("has been replaced");
        assertThat(tab.card("quick")).containsText("You eat it anyway.");
        tab.closeSheet();
        tab.press("r").shows("You eat it anyway.");
    }

    @Test
    void quickSaveInTheMiddleOfAMoveIsKept() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open());
        tab.page()
                .evaluate(
                        "[' ', 'q'].forEach((key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true })))");
        assertThat(tab.says("Saved").press("l").card("quick")).containsText("You eat it anyway.");
    }

    @Test
    void saveThatIsBeingRecoveredCannotBeOverwritten() throws IOException {
        serve(WEB, INN);
        Tab tab = toSupper(open()).press("q").says("Saved");
        serve(WEB, INN.replace("COINS -= 2;", "choice!(id = \"pay\", \"Pay now.\" => 0, \"Pay later.\" => 1);"));
        tab.click("Other saves").card("quick").press("Enter");
        tab.click("Recover").says("will follow").press("q").says("The game was not saved.");
        tab.click("Pay later.")
                .shows("It comes cold.")
                .click("Go on")
                .closeSheet()
                .press("q")
                .says("Saved in the quick slot.");
    }

    @Test
    void newTabThatTakesUpAStaleGameOffersTheNewerOne() throws IOException {
        serve("preset: web-small", INN);
        Tab stale = open().press("Space", "1", "Space", "l");
        assertThat(stale.card("auto-0")).isVisible();
        Tab ahead = toSupper(open().click("New game")).press("q").says("Saved");

        ahead.hide();
        assertThat(ahead.press("l").card("auto-0")).containsText("It comes cold.");
        stale.page().close();
        open().click("Continue").shows("It comes cold.");
    }

    @Test
    void secondTabsQuickSaveKeepsTheFirstsAndSaysWhereItWent() throws IOException {
        serve(WEB, INN);
        toSupper(open()).press("q").says("Saved");
        Tab second = open().click("New game")
                .press("Space", "1", "q")
                .says("kept among the earlier saves")
                .press("l");
        assertThat(second.find(".card:has-text('From “Quick save”')")).containsText("It comes cold.");
    }

    @Test
    void interruptedRecoveryGoesOnAfterARestartAndAQuickLoad() throws IOException {
        String fresh = "choice!(id = \"%1$s\", \"%1$s now.\" => 0, \"Never %1$s.\" => 1);";
        String patched = INN.replace("COINS -= 2;", fresh.formatted("pay") + fresh.formatted("wash"));
        serve(WEB, INN);
        Tab tab = toSupper(open()).saveIn("0");
        serve(WEB, patched);
        tab.reload()
                .click("New game")
                .load("0")
                .click("Recover")
                .says("will follow")
                .click("pay now.");
        tab.button("wash now.").waitFor();
        serve(WEB, patched);
        tab.reload()
                .click("Continue")
                .says("will follow")
                .press("q")
                .says("Saved")
                .press("r")
                .says("will follow");
        tab.click("wash now.").shows("It comes cold.");
    }

    @Test
    void byDefaultTheBrowserIsAskedToKeepSavesAndTheDataFolderHasACopy() throws IOException {
        profile.addInitScript(
                "if (navigator.storage) navigator.storage.persist = async () => (window.askedToPersist = true)");
        Kagari.Builder builder =
                Kagari.builder().game("inn").data(folder.resolve("data")).wiring(StoryServer.defaultWiring());
        Path story = write("inn.kagari", INN);
        // What the browser held before it had a copy is copied too.
        serve(WEB, INN);
        Tab tab = open().saveIn("0");
        serve(builder, story);
        toSupper(tab.reload().click("New game")).saveIn("1");
        assertThat(tab.page().evaluate("askedToPersist")).isEqualTo(true);

        server.close();
        assertThat(tab.page().evaluate("Object.keys(localStorage).join()"))
                .asString()
                .contains("slots/1.save");
        serve(builder, story);
        tab.reload().button("Continue").waitFor();
        tab.page().evaluate("localStorage.clear()");
        tab.reload()
                .click("Continue")
                .shows("It comes cold.")
                .load("0")
                .shows("The inn is full.")
                .load("1")
                .shows("It comes cold.");
        assertThat(tab.find(".failure, .banner")).hasCount(0);

        tab.press("Space").page().close();
        serve(builder, story);
        open().click("Continue").shows("You eat it anyway.");
        assertThat(troubles).isEmpty();
    }

    @Test
    void playerPicksASideOfAForkThoughAnAutosaveHasRenumberedIt() throws IOException {
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        serve(
                wired("preset: web-small").scheduler(new ManualClock()).clock(Clock.fixed(now, ZoneOffset.UTC)),
                write("inn.kagari", INN));
        Tab first = open();
        Tab second = open();
        toSupper(first).press("q").says("Saved");
        second.press("Space", "1", "q").says("Saved").press("l").click("Pick one");
        assertThat(second.find(".forks .card")).hasCount(2);

        // The first tab's autosave then looks just like its quick save.
        for (Tab tab : List.of(second, first)) {
            Object before = tab.page().evaluate(NEWEST_AUTOSAVE);
            tab.hide().page().waitForCondition(() -> !before.equals(tab.page().evaluate(NEWEST_AUTOSAVE)));
        }
        second.isAccessible("fork")
                .find(".forks .face:has-text('It comes cold.')")
                .press("Enter");

        second.says("now has the slot").press("r").shows("It comes cold.");
    }

    @Test
    void noticeGoesByItself() throws IOException {
        profile.clock().install();
        serve(WEB, INN);
        Tab tab = open();
        profile.clock().pauseAt("2100-01-01");
        assertThat(tab.press("q").find(".toast")).hasCount(1);

        profile.clock().runFor(2500);

        assertThat(tab.find(".toast").count()).isZero();
    }

    @Test
    void anotherStorysSaveIsNotImported() throws IOException {
        serve(wired(WEB), FERRY);
        Tab tab = open().press("Space", "Space", "1").saveIn("0").press("l");
        Path file = folder.resolve("exported");
        tab.page().waitForDownload(() -> tab.click("Export Slot 1")).saveAs(file);
        serve(WEB, INN);
        tab.reload().click("New game").press("l").find("[type=file]").setInputFiles(file);
        assertThat(tab.says("belongs to another story. It was not imported.").card("1"))
                .hasCount(0);
    }

    @Test
    void continueOffersAQuickSaveThatIsAheadOfTheAutosave() throws IOException {
        serve(wired(WEB).scheduler(new ManualClock()), write("inn.kagari", INN));
        toSupper(openDoomed()).press("q").says("Saved").page().close();
        serve(WEB, INN);
        open().click("Continue").shows("It comes cold.");
    }
}
