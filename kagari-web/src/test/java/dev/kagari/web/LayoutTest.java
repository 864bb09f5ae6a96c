package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.kagari.api.Kagari;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every page, at the sizes of phones and of a desktop. */
class LayoutTest extends ServedStory {
    private static final int[][] SIZES = {{360, 640}, {375, 553}, {844, 340}, {1280, 600}};
    private static final String LONG =
            "It <i>begins</i> here. " + "The road goes on past the mill and the weir. ".repeat(25);

    private static String crossroads(String render) {
        return """
                const fn hall(screen: Screen) -> Screen { Screen::new().background("river.png") }
                #[entry] fn A() {
                    s!("Before.");
                    s!(who = "Guide", %s "%s");
                    choice!(id = "way", %s);
                    s!(who = "Guide", "So be it.");
                }""".formatted(
                        render,
                        LONG,
                        IntStream.range(0, 7)
                                .mapToObj(i -> "\"Take road number %1$s, by the old mill.\" => %1$s".formatted(i))
                                .collect(joining(", ")));
    }

    private static void isInView(Tab tab, Locator locator) {
        assertThat(locator.evaluate("""
                (element) => {
                  const box = element.getClientRects()[0];
                  return [box.top + 3, box.bottom - 3].every((y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
                }"""))
                .as("%s at %s px", locator, tab.page().viewportSize().width)
                .isEqualTo(true);
    }

    private static void atEachSize(Tab tab, String name, Runnable check) {
        for (int[] size : SIZES) {
            tab.page().setViewportSize(size[0], size[1]);
            tab.page().evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
            tab.isAccessible(name);
            check.run();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "render = hall,"})
    void startOfALongLineAndSevenOptionsAreInViewEitherWayUp(String render) throws IOException {
        Files.copy(FERRY.resolveSibling("river.png"), folder.resolve("river.png"));
        serve("preset: web-large", crossroads(render));
        String look = render.isEmpty() ? "text" : "picture";
        Tab tab = open().press("Space");
        atEachSize(tab, look + "-line", () -> isInView(tab, tab.find("#text i")));

        tab.page().setViewportSize(375, 553);
        assertThat(tab.press("Space").find(".option")).hasCount(0);
        while (tab.find(".option").count() == 0) {
            tab.press("Space");
        }
        atEachSize(tab, look + "-choice", () -> {
            isInView(tab, tab.find("#text i"));
            assertThat(tab.find(".option").all()).hasSize(7).allSatisfy(option -> isInView(tab, option));
        });
        tab.press("1", "Space");
        atEachSize(tab, look + "-end", () -> isInView(tab, tab.button("Begin again")));
    }

    @Test
    void sheetsFitAndCanBeWorkedByKeysAlone() throws IOException {
        serve(wired("preset: web-large"), FERRY);
        Tab tab = open().press("Space", "Space", "1", "Space", "Space")
                .saveIn("0")
                .press("s");
        tab.card("0").waitFor();
        tab.press("Tab", "Tab", "Tab").page().keyboard().insertText("Before <the> bridge");
        assertThat(tab.press("Enter").card("named:Before <the> bridge")).containsText("Played under a minute");
        tab.closeSheet();
        for (Map.Entry<String, String> sheet :
                Map.of("s", "save", "l", "load", "b", "backlog", "?", "menu").entrySet()) {
            tab.press(sheet.getKey())
                    .find("dialog .body button:visible")
                    .first()
                    .waitFor();
            atEachSize(tab, sheet.getValue(), () -> isInView(tab, tab.button("Close")));
            tab.closeSheet();
        }
        serve(wired("preset: web-large"), FERRY);
        tab.reload().button("Continue").waitFor();
        atEachSize(tab, "welcome", () -> isInView(tab, tab.button("Continue")));
    }

    @Test
    void previewKeepsValuesWholeAndAJumpInView() throws IOException {
        server = StoryServer.preview(Kagari.builder(), Serving.of(FERRY));
        Tab tab = open();
        atEachSize(
                tab,
                "preview",
                () -> assertThat(tab.find("#variables dd").all())
                        .isNotEmpty()
                        .allMatch(value -> value.boundingBox().height < 40));
        tab.page().setViewportSize(700, 600);
        tab.find("#outline input").fill("three matches");
        tab.find("#outline ol button").click();
        assertThat(tab.find("#text")).containsText("three matches");
        assertThat(tab.find("#text")).isInViewport();
    }
}
