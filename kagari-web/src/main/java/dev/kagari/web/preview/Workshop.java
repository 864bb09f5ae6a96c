package dev.kagari.web.preview;

import dev.kagari.api.preview.Studio;
import dev.kagari.web.Serving;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.Seat;
import dev.kagari.web.visit.Seating;
import java.util.concurrent.Executor;

/** What all previews of one server share. */
public record Workshop(Studio studio, Drafts drafts, Serving serving, MediaFolder media) implements Seating {
    @Override
    public Welcome welcome() {
        return Welcome.to("preview", serving.story(), "");
    }

    @Override
    public Seat seat(String browser, Page page, Executor turn) {
        return new PreviewSeat(this, page, turn);
    }
}
