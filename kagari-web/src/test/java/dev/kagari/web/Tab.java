package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** A tab as a player works it. Each move waits until the page has shown its result. */
record Tab(Page page) {
    static Tab open(BrowserContext profile, URI address) {
        var tab = new Tab(profile.newPage());
        tab.page.navigate(address.toString());
        return tab.ready();
    }

    Tab reload() {
        page.reload();
        return ready();
    }

    Tab press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
            ready();
        }
        return this;
    }

    /** Works the button that a screen reader knows by this name. */
    Tab click(String name) {
        // As a press of Enter, which is never taken for the second half of a double click.
        button(name).press("Enter");
        return this;
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator find(String selector) {
        return page.locator(selector);
    }

    Tab shows(String line) {
        assertThat(find("#text")).hasText(line);
        return ready();
    }

    /** A notice that has been seen is taken away, so that it cannot pass for the next one. */
    Tab says(String words) {
        assertThat(find(".toast, .banner, dialog").getByText(words).first()).isVisible();
        find(".toast:not(.failure)").getByText(words).evaluateAll("(seen) => seen.forEach((note) => note.remove())");
        return this;
    }

    /** Tells the page that it is out of sight, which has it store its autosave at once. */
    Tab hide() {
        page.evaluate("""
                () => {
                  Object.defineProperty(document, "hidden", { value: true, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange"));
                }""");
        return this;
    }

    Tab saveIn(String slot) {
        press("s").card(slot).press("Enter");
        return says("Saved in").closeSheet();
    }

    Tab load(String slot) {
        press("l").card(slot).press("Enter");
        return this;
    }

    Tab closeSheet() {
        page.keyboard().press("Escape");
        assertThat(find("dialog")).hasCount(0);
        return this;
    }

    Locator card(String slot) {
        return find("[data-slot='" + slot + "'] .face");
    }

    /** Fails on anything that axe-core finds. With {@code -Dkagari.screenshots=DIR} it also keeps a picture of the page. */
    Tab isAccessible(String name) {
        String screenshots = System.getProperty("kagari.screenshots");
        if (screenshots != null) {
            page.screenshot(new Page.ScreenshotOptions()
                    .setPath(Path.of(
                            screenshots,
                            "%s-%sx%s.png".formatted(name, page.viewportSize().width, page.viewportSize().height))));
        }
        if (page.evaluate("typeof axe").equals("undefined")) {
            try (InputStream axe = Tab.class.getResourceAsStream("/axe.min.js")) {
                page.evaluate(new String(axe.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        assertThat(
                        (List<?>)
                                page.evaluate(
                                        "async () => (await axe.run({ preload: false, resultTypes: ['violations'] })).violations.map((found) => `${found.id}: ${found.nodes[0].html}`)"))
                .as(name)
                .isEmpty();
        return this;
    }

    /** Leaves localStorage with no room at all. */
    Tab fillLocalStorage() {
        page.evaluate("""
                () => {
                  for (let size = 1 << 22, i = 0; size; i++) {
                    try { localStorage.setItem("ballast" + i, "x".repeat(size)); } catch { size >>= 1; }
                  }
                }""");
        return this;
    }

    private Tab ready() {
        page.waitForSelector("#stage[data-at]:not([data-busy])");
        return this;
    }
}
