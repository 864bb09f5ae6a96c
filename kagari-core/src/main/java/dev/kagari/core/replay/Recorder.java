package dev.kagari.core.replay;

import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.Drawn;
import dev.kagari.core.trace.HostResult;
import java.util.Optional;

/** Stands between a run and its host of the moment, and notes each result and draw for the trace. */
final class Recorder implements Host {
    Host host;
    Heard heard = Heard.NOTHING;

    Recorder(Host host) {
        this.host = host;
    }

    @Override
    public Optional<Value> call(Request request) {
        Optional<Value> result = host.call(request);
        var recorded = new HostResult(request.function(), request.arguments(), result.orElse(null));
        heard = new Heard(heard.results().plus(recorded), heard.draws());
        return result;
    }

    @Override
    public long settle(Draw draw) {
        long outcome = host.settle(draw);
        heard = new Heard(heard.results(), heard.draws().plus(Drawn.of(draw, outcome)));
        return outcome;
    }

    @Override
    public void unsettle() {
        host.unsettle();
        heard = new Heard(heard.results(), heard.draws().withoutLast());
    }

    @Override
    public void emit(Effect effect) {
        host.emit(effect);
    }
}
