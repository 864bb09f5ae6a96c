package dev.kagari.core.replay;

import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.RecordedDraw;
import java.util.Optional;

/** Stands between a run and its host of the moment, and notes each result and draw for the trace. */
final class RecordingHost implements DrawHost {
    private DrawHost host;
    ExternalInputs inputs = ExternalInputs.NOTHING;

    RecordingHost(Host host) {
        this.host = DrawHost.of(host);
    }

    void attach(Host other) {
        host = DrawHost.of(other);
    }

    @Override
    public Optional<Value> call(Request request) {
        Optional<Value> result = host.call(request);
        var recorded = new HostResult(request.function(), request.arguments(), result.orElse(null));
        inputs = new ExternalInputs(inputs.results().plus(recorded), inputs.draws());
        return result;
    }

    @Override
    public long draw(Draw draw) {
        long outcome = host.draw(draw);
        inputs = new ExternalInputs(inputs.results(), inputs.draws().plus(RecordedDraw.of(draw, outcome)));
        return outcome;
    }

    @Override
    public void retractDraw() {
        host.retractDraw();
        inputs = new ExternalInputs(inputs.results(), inputs.draws().withoutLast());
    }

    @Override
    public void emit(Effect effect) {
        host.emit(effect);
    }
}
