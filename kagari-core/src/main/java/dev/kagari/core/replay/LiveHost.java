package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.HostFunction;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The host of live play: it calls the game's functions, and holds effects back until a move has succeeded. */
public final class LiveHost implements DrawHost {
    private final Map<String, HostFunction> functions;
    private final List<Effect> effects = new ArrayList<>();

    public LiveHost(Map<String, HostFunction> functions) {
        this.functions = functions;
    }

    @Override
    public Optional<Value> call(Request request) {
        HostFunction function = functions.get(request.function());
        if (function == null) {
            return Optional.empty();
        }
        try {
            Value result = function.call(request.arguments());
            return Optional.of(request.resultUsed() ? requireNonNull(result, "it returned null") : Value.NULL);
        } catch (Exception | AssertionError e) {
            throw new StoryException(
                    StoryException.Kind.RUNTIME,
                    "The game's function " + request.function() + " failed: " + e.getMessage(),
                    e);
        }
    }

    @Override
    public void emit(Effect effect) {
        effects.add(effect);
    }

    public void applyEffects(Consumer<Effect> meta) {
        effects.forEach(meta);
        effects.clear();
    }

    public void dropEffects() {
        effects.clear();
    }
}
