package dev.kagari.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;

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

    /** Clicks the button that a screen reader knows by this name. */
    Tab click(String name) {
        button(name).click();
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

    Tab says(String words) {
        assertThat(find(".toast, .banner, dialog").getByText(words).first()).isVisible();
        return this;
    }

    Tab saveIn(String slot) {
        press("s").card(slot).click();
        return says("Saved in").closeSheet();
    }

    Tab load(String slot) {
        press("l").card(slot).click();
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
