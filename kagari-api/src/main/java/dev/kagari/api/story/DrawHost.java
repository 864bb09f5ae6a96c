package dev.kagari.api.story;

import dev.kagari.api.Value;
import java.util.Optional;

/** A host that records and repeats the draws of a {@link StableDrawStory}. Every host that core gives a run is one. */
public interface DrawHost extends Host {
    /** The host itself or, if it records no draws, one that lets each have its own outcome. */
    static DrawHost of(Host host) {
        return host instanceof DrawHost own
                ? own
                : new DrawHost() {
                    @Override
                    public Optional<Value> call(Request request) {
                        return host.call(request);
                    }

                    @Override
                    public void emit(Effect effect) {
                        host.emit(effect);
                    }
                };
    }

    /** Returns the outcome that a draw is to have: the recorded one in a replay, and otherwise its own. */
    default long draw(Draw draw) {
        return draw.outcome();
    }

    /** Takes back the latest draw, for a run that has looked ahead and then undone that. */
    default void retractDraw() {}
}
