package dev.kagari.core.replay;

import dev.kagari.api.Value;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The host of a step that a carried game enters again, such as a menu whose conditions call the game. A call gets the
 * last result that it had on the way to that step. Only one that has none goes to the game, and only once.
 */
final class CarryHost implements DrawHost {
    private final List<HostResult> results;
    private final Host game;

    CarryHost(List<HostResult> recorded, Host game) {
        results = new ArrayList<>(recorded);
        this.game = game;
    }

    @Override
    public Optional<Value> call(Request request) {
        for (HostResult result : Lists.reverse(results)) {
            if (result.answers(request) && (result.value() != null || request.hasStandIn())) {
                return Optional.ofNullable(result.value());
            }
        }
        if (!request.resultUsed()) {
            return Optional.of(Value.NULL);
        }
        Optional<Value> live = game.call(request);
        results.add(new HostResult(request.function(), request.arguments(), live.orElse(null)));
        return live;
    }

    @Override
    public void emit(Effect effect) {}
}
