package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.inject.AbstractModule;
import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.Provides;
import com.google.inject.ProvisionException;
import com.google.inject.Scopes;
import com.google.inject.Singleton;
import com.google.inject.TypeLiteral;
import com.google.inject.name.Names;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Warning;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.core.io.Crew;
import dev.kagari.core.io.Depot;
import dev.kagari.guice.ForKagari;
import dev.kagari.guice.KagariModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one code path beneath presets, wiring files and Guice modules. See {@link KagariModule} for the keys. */
public final class Bindings extends AbstractModule {
    private final Choices choices;
    private final boolean forPlayers;

    Bindings(Choices choices, boolean forPlayers) {
        this.choices = choices;
        this.forPlayers = forPlayers;
    }

    public static Bindings of(Kagari.Builder builder, boolean forPlayers) {
        return new Bindings(((KagariBuilder) builder).choices(), forPlayers);
    }

    @Override
    protected void configure() {
        if (forPlayers) {
            bind(Players.class).to(Hub.class);
        } else {
            Provider<Hub> hub = getProvider(Hub.class);
            bind(Kagari.class)
                    .toProvider((Provider<Kagari>) () -> openAlone(hub.get()))
                    .in(Scopes.SINGLETON);
        }
        Provider<Injector> injector = getProvider(Injector.class);
        Provider<OwnBackends> own = getProvider(OwnBackends.class);
        bind(Clock.class).annotatedWith(ForKagari.class).toInstance(choices.clock());
        bind(new TypeLiteral<Consumer<Warning>>() {}).toInstance(choices.warnings());
        bind(new TypeLiteral<Consumer<Write>>() {}).toInstance(choices.writes());
        bind(Surroundings.class)
                .toInstance(new Surroundings(choices.dataFolder(), type -> hostObject(type, injector.get())));
        for (String name : choices.plan().backendNames()) {
            Backend given = choices.backends().get(name);
            // No scope, so that an injector which makes its singletons eagerly does not fail on a broken branch.
            bind(backendKey(name)).toProvider((Provider<Backend>)
                    () -> given != null ? given : own.get().open(name));
        }
    }

    /** The wiring's backends, unless the game binds others. */
    private record OwnBackends(Map<String, Depot.Opener> openers) {
        Backend open(String name) {
            try {
                return requireNonNull(openers.get(name)).open();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Provides
    @Singleton
    @SuppressWarnings("CloseableProvides") // Closing Kagari closes it.
    static Resources resources() {
        return new Resources();
    }

    @Provides
    @Singleton
    OwnBackends ownBackends(Resources resources, Surroundings surroundings) {
        var openers = new HashMap<String, Depot.Opener>();
        choices.plan()
                .sites
                .forEach((name, site) -> openers.put(name, resources.backends().once(() -> site.open(surroundings))));
        return new OwnBackends(openers);
    }

    @Provides
    @Singleton
    Scheduler scheduler(Resources resources) {
        return requireNonNullElse(choices.scheduler(), resources.scheduler());
    }

    @Provides
    @Singleton
    @ForKagari
    Executor executor(Resources resources) {
        return requireNonNullElse(choices.executor(), resources.threads());
    }

    @Provides
    @Singleton
    Pieces pieces(Surroundings surroundings) {
        return new Pieces(choices.plan().catalog, surroundings);
    }

    @Provides
    @Singleton
    HistoryStrategy strategy(Pieces pieces) {
        return pieces.strategy(choices.plan());
    }

    @Provides
    @Singleton
    static Crew crew(
            @ForKagari Executor writers,
            Resources resources,
            Scheduler scheduler,
            Consumer<Warning> warnings,
            Consumer<Write> writes) {
        return new Crew(writers, resources.threads(), resources.strays(), scheduler, warnings, writes);
    }

    @Provides
    @Singleton
    @SuppressWarnings("CloseableProvides") // The game closes it, as its Kagari or its Players.
    Hub hub(
            Injector injector,
            Pieces pieces,
            Crew crew,
            @ForKagari Clock clock,
            HistoryStrategy strategy,
            Resources resources)
            throws IOException {
        return new Hub(
                choices,
                new Hub.Bound(
                        pieces,
                        crew,
                        clock,
                        strategy,
                        resources,
                        name -> opener(injector.getProvider(backendKey(name)))));
    }

    /** Runs something of an injector's, and throws what went wrong as it was thrown. */
    static <T> T unwrapping(Provider<T> provider) throws IOException {
        try {
            return provider.get();
        } catch (ProvisionException e) {
            Throwable cause =
                    e.getCause() instanceof UncheckedIOException unchecked ? unchecked.getCause() : e.getCause();
            if (cause != null) {
                Throwables.throwIfInstanceOf(cause, IOException.class);
                Throwables.throwIfUnchecked(cause);
            }
            throw e;
        }
    }

    private static Kagari openAlone(Hub hub) {
        try {
            return hub.openAlone();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Depot.Opener opener(Provider<Backend> bound) {
        var opened = new AtomicReference<@Nullable Backend>();
        return () -> {
            Backend backend = opened.get();
            if (backend == null) {
                opened.compareAndSet(null, unwrapping(bound));
                return requireNonNull(opened.get());
            }
            return backend;
        };
    }

    private @Nullable Object hostObject(Class<?> type, Injector injector) {
        Object provided = choices.provided().get(type);
        Binding<?> bound = injector.getExistingBinding(Key.get(type));
        return provided != null || bound == null
                ? provided
                : bound.getProvider().get();
    }

    private static Key<Backend> backendKey(String name) {
        return Key.get(Backend.class, Names.named(name));
    }
}
