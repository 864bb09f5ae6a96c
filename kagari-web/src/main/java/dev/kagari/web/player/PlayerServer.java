package dev.kagari.web.player;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Warning;
import dev.kagari.api.story.Story;
import dev.kagari.browser.BrowserConnection;
import dev.kagari.web.Serving;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabSession;
import dev.kagari.web.visit.TabSessionFactory;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** What all players of one server share. */
public record PlayerServer(Players players, Story story, Serving serving, MediaFolder media)
        implements TabSessionFactory {
    @Override
    public Welcome welcome() {
        return Welcome.to("player", serving.story(), serving.scope());
    }

    @Override
    public TabSession newSession(String browser, Page page, Executor turn) {
        return new PlayerSession(this, browser, page);
    }

    Kagari openSaves(String browser, Page page, Consumer<Warning> warnings) throws IOException {
        String ownName = serving.player() == null ? "browser-" + browser : null;
        return players.open(Players.Visit.of(ownName == null ? serving.player() : ownName)
                .provide(BrowserConnection.class, new PageStores(page, ownName))
                .onWarning(warnings));
    }
}
