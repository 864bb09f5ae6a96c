package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.inject.AbstractModule;
import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.ProvisionException;
import com.google.inject.Scopes;
import com.google.inject.name.Names;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Warning;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.TaskRunner;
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
    private static final Key<Consumer<Warning>> WARNINGS = new Key<>() {};
    private static final Key<Consumer<Write>> WRITES = new Key<>() {};

    private final Choices choices;
    private final boolean forPlayers;

    Bindings(Choices choices, boolean forPlayers) {
        this.choices = choices;
        this.forPlayers = forPlayers;
    }

    public static Bindings of(Kagari.Builder builder, boolean forPlayers) {
        return new Bindings(((KagariBuilder) builder).choices(), forPlayers);
    }

    /** With no provider methods or injected constructors, for which Guice would generate code and Java 24 then warn. */
    @Override
    protected void configure() {
        Provider<Injector> injector = getProvider(Injector.class);
        bind(Clock.class).annotatedWith(ForKagari.class).toInstance(choices.clock());
        bind(WARNINGS).toInstance(choices.warnings());
        bind(WRITES).toInstance(choices.writes());
        var surroundings = new HostContext(choices.dataFolder(), type -> hostObject(type, injector.get()));
        var pieces = new ComponentFactory(choices.plan().catalog, surroundings);
        Provider<Resources> resources = single(Key.get(Resources.class), Resources::new);
        Provider<OwnBackends> own =
                single(Key.get(OwnBackends.class), () -> ownBackends(resources.get(), surroundings));
        for (String name : choices.plan().backendNames()) {
            Backend given = choices.backends().get(name);
            // No scope, so that an injector which makes its singletons eagerly does not fail on a broken branch.
            bind(backendKey(name)).toProvider((Provider<Backend>)
                    () -> given != null ? given : own.get().open(name));
        }
        single(
                Key.get(Scheduler.class),
                () -> requireNonNullElse(choices.scheduler(), resources.get().scheduler()));
        single(
                Key.get(Executor.class, ForKagari.class),
                () -> requireNonNullElse(choices.executor(), resources.get().writers()));
        single(Key.get(HistoryStrategy.class), () -> pieces.strategy(choices.plan()));
        Provider<KagariRuntime> hub =
                single(Key.get(KagariRuntime.class), () -> hub(injector.get(), pieces, resources.get()));
        if (forPlayers) {
            single(Key.get(Players.class), hub::get);
        } else {
            single(Key.get(Kagari.class), () -> hub.get().openAlone());
        }
    }

    private <T> Provider<T> single(Key<T> key, StorageCall.Work<T> making) {
        bind(key)
                .toProvider((Provider<T>) () -> {
                    try {
                        return making.run();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .in(Scopes.SINGLETON);
        return getProvider(key);
    }

    /** The wiring's backends, unless the game binds others. */
    private record OwnBackends(Map<String, BackendHandle.Opener> openers) {
        Backend open(String name) {
            try {
                return requireNonNull(openers.get(name)).open();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private OwnBackends ownBackends(Resources resources, HostContext surroundings) {
        var openers = new HashMap<String, BackendHandle.Opener>();
        choices.plan()
                .sites
                .forEach((name, site) -> openers.put(name, resources.backends().once(() -> site.open(surroundings))));
        return new OwnBackends(openers);
    }

    /** From the injector, where the game may have replaced any of them. */
    private KagariRuntime hub(Injector injector, ComponentFactory pieces, Resources resources) throws IOException {
        var crew = new TaskRunner(
                injector.getInstance(Key.get(Executor.class, ForKagari.class)),
                resources.threads(),
                resources.strays(),
                injector.getInstance(Scheduler.class),
                injector.getInstance(WARNINGS),
                injector.getInstance(WRITES));
        return new KagariRuntime(
                choices,
                new KagariRuntime.Bound(
                        pieces,
                        crew,
                        injector.getInstance(Key.get(Clock.class, ForKagari.class)),
                        injector.getInstance(HistoryStrategy.class),
                        resources,
                        name -> opener(injector.getProvider(backendKey(name)))));
    }

    /** Runs something of an injector's, and throws what went wrong as it was thrown. */
    static <T> T unwrapping(Provider<T> provider) throws IOException {
        try {
            return provider.get();
        } catch (ProvisionException e) {
            Throwable cause = e.getCause();
            while (cause instanceof ProvisionException || cause instanceof UncheckedIOException) {
                cause = cause.getCause();
            }
            if (cause != null) {
                Throwables.throwIfInstanceOf(cause, IOException.class);
                Throwables.throwIfUnchecked(cause);
            }
            throw e;
        }
    }

    private static BackendHandle.Opener opener(Provider<Backend> bound) {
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
