package dev.kagari.api.state;

import dev.kagari.api.Value;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A part of a game that keeps its own state: an element, a service, the stage or a stack. */
public interface Stateful {
    Value save();

    /** Takes on a state that {@link #save} once gave. To refuse it, throw: the whole game is then put back. */
    void restore(Value state);

    static Stateful of(Supplier<Value> save, Consumer<Value> restore) {
        return new Stateful() {
            @Override
            public Value save() {
                return save.get();
            }

            @Override
            public void restore(Value state) {
                restore.accept(state);
            }
        };
    }
}
