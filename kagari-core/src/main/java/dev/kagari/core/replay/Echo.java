package dev.kagari.core.replay;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.HostResult;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

/** The host of an exact replay: it repeats one route's results in order, and drops the effects. */
final class Echo implements Host {
    static final Host NOTHING = new Echo(List.of(), () -> 0);

    private final List<HostResult> results;
    private final IntSupplier used;

    Echo(List<HostResult> results, Recorder recorder) {
        this(results, () -> recorder.results.size());
    }

    private Echo(List<HostResult> results, IntSupplier used) {
        this.results = results;
        this.used = used;
    }

    static StoryException notDeterministic() {
        return new StoryException(
                StoryException.Kind.RUNTIME,
                "The story did not go the same way when it was replayed, so it is not deterministic.");
    }

    @Override
    public Optional<Value> call(Request request) {
        int next = used.getAsInt();
        if (next >= results.size() || !results.get(next).answers(request)) {
            throw notDeterministic();
        }
        return Optional.ofNullable(results.get(next).value());
    }

    @Override
    public void emit(Effect effect) {}
}
