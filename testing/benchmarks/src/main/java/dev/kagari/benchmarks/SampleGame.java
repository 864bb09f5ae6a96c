package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.state.StateGame;
import java.io.IOException;

/** The realm in play, for a benchmark's state to extend. JMH calls the set-up first. */
@SuppressWarnings("NullAway.Init")
abstract class SampleGame {
    private TemporaryKagari scratch;
    private StateGame game;
    private SampleState.Moments realm;

    final void open(Kagari.Builder builder, int variables) throws IOException {
        scratch = TemporaryKagari.open(builder);
        game = scratch.kagari().startState();
        realm = new SampleState.Moments(variables);
        step();
    }

    /** Builds the next moment and commits it. */
    final void step() {
        game.commit(realm.step());
    }

    final void undo() {
        realm.resume(game.undo());
    }

    final void flush() throws IOException {
        scratch.kagari().flush();
    }

    final void close() throws IOException {
        scratch.close();
    }
}
