package dev.kagari.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A server on a story in a folder of its own, and a browser for it. */
@InChromium
abstract class ServedStory {
    static final Path FERRY = Path.of("../examples/ferry/ferry.ink.json");
    static final String INN = """
            enum Room { Attic, Cellar }
            enum Meal { Soup, Pie }
            static mut COINS: i64 = 5;
            const fn hall(screen: Screen) -> Screen { Screen::new().background("hall.svg") }
            const fn host(screen: Screen) -> Screen { screen.show("host", "host.svg") }
            #[entry] fn Inn() {
                s!(render = hall, "The inn is full.");
                choice!(id = "room", "The attic." => Room::Attic, "The cellar." => Room::Cellar);
                COINS -= 2;
                s!(who = "Host", render = host, "Mind the beam.");
                choice!(id = "meal", "Soup." => Meal::Soup, "Pie." => Meal::Pie);
                s!("It comes cold.");
                s!("You eat it anyway.");
                let name = ask!(id = "name", "Sign the book?");
                s!(who = name, "Good night, {name}.");
            }
            """;

    final List<String> troubles = new CopyOnWriteArrayList<>();
    final BrowserContext profile = Chromium.newProfile();
    private final List<String> scriptErrors = new ArrayList<>();

    @TempDir
    Path folder;

    StoryServer server;

    /** The keys that lead from the inn's first line to "It comes cold." */
    static Tab toSupper(Tab tab) {
        return tab.press("Space", "2", "Space", "2").shows("It comes cold.");
    }

    @BeforeEach
    final void watchForScriptErrors() {
        profile.onWebError(error -> scriptErrors.add(error.error()));
    }

    @AfterEach
    final void stop() throws IOException {
        try (profile) {
            if (server != null) {
                server.close();
            }
        }
        assertThat(scriptErrors).isEmpty();
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    Kagari.Builder wired(String wiring) throws IOException {
        return Kagari.builder().game("inn").data(folder.resolve("data")).config(write("wiring.yaml", wiring));
    }

    /** Serves a story, in place of any that was served before and at the same address. */
    void serve(Kagari.Builder builder, Path story) throws IOException {
        int port = server == null ? 0 : server.address().getPort();
        if (server != null) {
            server.close();
        }
        server = StoryServer.play(
                builder, new Serving(story, port, any -> Start.random(), null, "", List.of(), troubles::add));
    }

    void serve(String wiring, String script) throws IOException {
        serve(wired(wiring), write("inn.kagari", script));
    }

    Tab open() {
        return Tab.open(profile, server.address());
    }
}
