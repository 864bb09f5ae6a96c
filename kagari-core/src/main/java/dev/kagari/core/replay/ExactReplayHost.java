package dev.kagari.core.replay;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.RecordedDraw;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The host of an exact replay: it repeats one segment's results and draws in order, and drops the effects. */
final class ExactReplayHost implements DrawHost {
    static final Host NOTHING = new ExactReplayHost(List.of(), List.of(), () -> ExternalInputs.NOTHING);

    private final List<HostResult> results;
    private final List<RecordedDraw> draws;
    private final Supplier<ExternalInputs> used;

    ExactReplayHost(List<HostResult> results, List<RecordedDraw> draws, Supplier<ExternalInputs> used) {
        this.results = results;
        this.draws = draws;
        this.used = used;
    }

    static StoryException notDeterministic() {
        return new StoryException(
                StoryException.Kind.RUNTIME,
                "The story did not go the same way when it was replayed, so it is not deterministic.");
    }

    @Override
    public Optional<Value> call(Request request) {
        int next = used.get().results().size();
        if (next >= results.size() || !results.get(next).answers(request)) {
            throw notDeterministic();
        }
        return Optional.ofNullable(results.get(next).value());
    }

    /** A draw that is not recorded is past the saved line, or the save is from before draws were. */
    @Override
    public long draw(Draw draw) {
        int next = used.get().draws().size();
        long recorded = next < draws.size() ? draws.get(next).outcome() : draw.outcome();
        return recorded >= draw.least() && recorded <= draw.most() ? recorded : draw.outcome();
    }

    @Override
    public void emit(Effect effect) {}
}
