package dev.kagari.guice;

import com.google.inject.Binder;
import com.google.inject.Binding;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import com.google.inject.spi.HasDependencies;
import com.google.inject.util.Modules;
import com.google.inject.util.Types;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.tooling.Bindings;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.tooling.Tooling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Adds {@link Kagari} to a game's own injector, as a singleton that the game closes. It binds the {@link Discovered}
 * providers, and Kagari uses whichever of these the injector has:
 *
 * <ul>
 *   <li>{@code Wiring}, in place of the builder's
 *   <li>{@code @Named("STORE") Backend}: the backend of that store, which Kagari does not close
 *   <li>{@code @Named("TYPE") Timing}, {@code Transform}, {@code Codec} or {@code HistoryStrategy}: a part that the
 *       wiring can name
 *   <li>{@code @Named("TYPE") BackendProvider}, or a provider of any other kind: one more, or one in place of the
 *       discovered one
 *   <li>{@code HistoryStrategy}, in place of the wiring's
 *   <li>{@code Consumer<Warning>}, {@code Consumer<Write>} and {@code Consumer<Move>}
 *   <li>{@code Scheduler}, {@code @ForKagari Clock} and {@code @ForKagari Executor}
 * </ul>
 *
 * <p>Providers can ask for whatever else the injector binds, by its type.
 */
public final class KagariModule implements Module {
    private static final Key<Kagari.Builder> BUILDER = Key.get(Kagari.Builder.class, ForKagari.class);

    private final Kagari.Builder builder;
    private final boolean isForPlayers;

    /** Binds what the builder would open. Later changes to the builder do not count. */
    public KagariModule(Kagari.Builder builder) {
        this(builder, false);
    }

    private KagariModule(Kagari.Builder builder, boolean isForPlayers) {
        this.builder = Tooling.of(builder).with(Bindings.NONE);
        this.isForPlayers = isForPlayers;
    }

    /** Binds {@link Players} in place of {@link Kagari}, for a server. */
    public static KagariModule forPlayers(Kagari.Builder builder) {
        return new KagariModule(builder, true);
    }

    /**
     * A copy of a builder that uses what the modules bind, for the tools: its {@code doctor}, {@code copy} and the
     * rest. A later module overrides an earlier one. If one installs a {@code KagariModule}, that one's builder is
     * copied instead.
     *
     * @throws WiringException if the modules do not make an injector
     */
    public static Kagari.Builder wire(Kagari.Builder builder, List<? extends Module> modules) {
        Module all = Modules.EMPTY_MODULE;
        for (Module module : modules) {
            all = Modules.override(all).with(module);
        }
        try {
            Injector injector =
                    Guice.createInjector(Modules.override(all).with(binder -> bindDiscovered(binder, builder)));
            requireNames(injector);
            Binding<Kagari.Builder> own = injector.getExistingBinding(BUILDER);
            return InjectorBindings.applyTo(
                    own == null ? builder : own.getProvider().get(), injector);
        } catch (CreationException e) {
            throw InjectorBindings.inWords(e.getErrorMessages());
        }
    }

    /** With no provider methods or injected constructors, for which Guice would generate code and Java 24 then warn. */
    @Override
    public void configure(Binder binder) {
        bindDiscovered(binder, builder);
        binder.bind(BUILDER).toProvider((Provider<Kagari.Builder>) () -> builder);
        if (isForPlayers) {
            bindOpened(binder, Players.class, Kagari.Builder::openForPlayers);
        } else {
            bindOpened(binder, Kagari.class, Kagari.Builder::open);
        }
    }

    @FunctionalInterface
    private interface Opener<T> {
        T open(Kagari.Builder builder) throws IOException;
    }

    private <T> void bindOpened(Binder binder, Class<T> type, Opener<T> opener) {
        Provider<Injector> injector = binder.getProvider(Injector.class);
        Provider<T> opening = () -> {
            try {
                return opener.open(InjectorBindings.applyTo(builder, injector.get()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        binder.bind(type).toProvider(opening).in(Scopes.SINGLETON);
    }

    @SuppressWarnings("unchecked") // The key is made for the map of this very kind.
    private static void bindDiscovered(Binder binder, Kagari.Builder builder) {
        for (PartKind<?, ?> kind : PartKind.ALL) {
            var key = (Key<Object>) Key.get(Types.mapOf(String.class, kind.providerType()), Discovered.class);
            binder.bind(key)
                    .toProvider((Provider<Object>) () -> Tooling.of(builder).discovered(kind))
                    .in(Scopes.SINGLETON);
        }
    }

    /** A part without a name is of use only to another binding, such as the wiring's. */
    private static void requireNames(Injector injector) {
        for (Class<?> type : List.of(Backend.class, Timing.class, Transform.class, Codec.class)) {
            Binding<?> unnamed = injector.getBindings().get(Key.get(type));
            if (unnamed != null
                    && injector.getBindings().values().stream()
                            .noneMatch(other -> other instanceof HasDependencies user
                                    && user.getDependencies().stream()
                                            .anyMatch(needed -> needed.getKey().equals(unnamed.getKey())))) {
                throw new WiringException(
                        "The %s that is bound at %s has no name, so nothing uses it. Add @Named with the name that the wiring gives it."
                                .formatted(type.getSimpleName(), unnamed.getSource()));
            }
        }
    }
}
