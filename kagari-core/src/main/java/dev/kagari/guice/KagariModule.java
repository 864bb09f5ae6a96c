package dev.kagari.guice;

import com.google.inject.Binder;
import com.google.inject.Module;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.WiringException;
import dev.kagari.core.wiring.Bindings;

/**
 * Adds {@link Kagari} to a game's own injector, as a singleton that the game closes. Providers can ask for whatever
 * else the injector binds, by its type.
 *
 * <p>With {@code Modules.override} a game can replace any one of these. Kagari closes none of the replacements.
 *
 * <ul>
 *   <li>{@code @Named("NAME") Backend}, for each store in use
 *   <li>{@code HistoryStrategy}
 *   <li>{@code Consumer<Warning>} and {@code Consumer<Write>}
 *   <li>{@code Scheduler}, {@code @ForKagari Clock} and {@code @ForKagari Executor}
 * </ul>
 */
public final class KagariModule implements Module {
    private final Module bindings;

    /**
     * Binds what the builder would open.
     *
     * @throws WiringException if its choices do not make a wiring
     */
    public KagariModule(Kagari.Builder builder) {
        this(Bindings.of(builder, false));
    }

    private KagariModule(Module bindings) {
        this.bindings = bindings;
    }

    /** Binds {@link Players} in place of {@link Kagari}, for a server. */
    public static KagariModule forPlayers(Kagari.Builder builder) {
        return new KagariModule(Bindings.of(builder, true));
    }

    @Override
    public void configure(Binder binder) {
        binder.install(bindings);
    }
}
