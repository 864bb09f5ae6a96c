package dev.kagari.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.kagari.api.Kagari;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.browser.BrowserConnection;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A game with a web view of its own, and no server. */
@InChromium
class WebViewTest {
    /** What such a game has. Playwright takes calls from one thread at a time. */
    private record WebView(Page page) {
        synchronized String call(String function, String argument) {
            return (String) page.evaluate("(argument) => " + function + "(argument)", argument);
        }
    }

    @Test
    void stateGameSavesInItsOwnWebView() throws IOException {
        try (BrowserContext profile = Chromium.newProfile()) {
            String module = BrowserConnection.pageModule();
            profile.route(
                    "**/*",
                    route -> route.fulfill(new Route.FulfillOptions()
                            .setContentType("text/javascript")
                            .setBody(module)));
            var webView = new WebView(profile.newPage());
            webView.page().navigate("http://127.0.0.1/");
            webView.page().evaluate("async () => { window.stores = (await import('/stores.js')).openStores(); }");

            BrowserConnection page = request -> webView.call("stores.answer", request);
            Kagari.Builder builder =
                    Kagari.builder().game("cave").preset("web-small").provide(BrowserConnection.class, page);

            try (Kagari kagari = builder.open()) {
                kagari.startState().commit(Moment.of("Entrance", Variables.EMPTY.with("gold", Value.of(3))));
            }
            try (Kagari kagari = builder.open()) {
                assertThat(((SlotEntry.Saved) kagari.slots().get(0)).info().text())
                        .isEqualTo("Entrance");
            }
        }
    }
}
