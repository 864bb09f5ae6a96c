package dev.kagari.tools.preview;

import dev.kagari.api.Start;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Story;
import dev.kagari.core.replay.LiveHost;
import dev.kagari.core.replay.Playthrough;

/** One version of a story and the way its games begin. What they would write to meta goes nowhere. */
record PreviewStory(Story story, Start start) {
    /** A playthrough at its first step. */
    Playthrough begin(long seed) {
        Playthrough play = Playthrough.begin(story, start, seed, host());
        play.advance();
        return play;
    }

    /** Lets a playthrough that was replayed go on live. */
    Playthrough live(Playthrough replayed) {
        replayed.attach(host());
        return replayed;
    }

    private Host host() {
        return new LiveHost(start.functions());
    }
}
