package dev.kagari.web.preview;

import dev.kagari.api.preview.Studio;
import dev.kagari.web.Serving;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabSession;
import dev.kagari.web.visit.TabSessionFactory;
import java.util.concurrent.Executor;

/** What all previews of one server share. */
public record PreviewServer(Studio studio, StoryWatcher drafts, Serving serving, MediaFolder media)
        implements TabSessionFactory {
    @Override
    public Welcome welcome() {
        return Welcome.to("preview", serving.story(), serving.story().toAbsolutePath() + serving.scope());
    }

    @Override
    public TabSession newSession(String browser, Page page, Executor turn) {
        return new PreviewSession(this, page, turn);
    }
}
