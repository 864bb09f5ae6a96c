package dev.kagari.core.replay;

import dev.kagari.api.Value;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.HostResult;
import java.util.Optional;

/** Stands between a run and its host of the moment, and notes each result for the trace. */
final class Recorder implements Host {
    Host host;
    Chain<HostResult> results = Chain.empty();

    Recorder(Host host) {
        this.host = host;
    }

    @Override
    public Optional<Value> call(Request request) {
        Optional<Value> result = host.call(request);
        results = results.plus(new HostResult(request.function(), request.arguments(), result.orElse(null)));
        return result;
    }

    @Override
    public void emit(Effect effect) {
        host.emit(effect);
    }
}
