package dev.kagari.core.replay;

import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.PendingRecovery;
import java.util.Optional;
import java.util.Set;

/**
 * The host of the move with which a player answers a recovery's question. That move is live play, but the step behind
 * it may be one of the save's, whose calls and draws keep their results.
 */
public final class RecoveryHost implements DrawHost {
    private final PatchedReplayHost saved;
    private final Host game;

    public RecoveryHost(Story story, Playthrough play, PendingRecovery rest, Host game) {
        this.game = game;
        saved = new PatchedReplayHost(story, rest.saved().trace(), Set.of());
        saved.resume(play, rest);
    }

    @Override
    public Optional<Value> call(Request request) {
        return request.resultUsed() ? saved.savedResult(request).or(() -> game.call(request)) : game.call(request);
    }

    @Override
    public long draw(Draw draw) {
        return saved.draw(draw);
    }

    @Override
    public void retractDraw() {
        saved.retractDraw();
    }

    @Override
    public void emit(Effect effect) {
        game.emit(effect);
    }
}
