package dev.kagari.core.wiring;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.TypeLiteral;
import dev.kagari.api.Kagari;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Backend;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.game.Engines;
import dev.kagari.core.game.OpenKagari;
import dev.kagari.core.store.Autosaves;
import dev.kagari.core.store.ManualSlots;
import dev.kagari.core.store.MetaStore;
import dev.kagari.core.store.Namespace;
import dev.kagari.core.store.SaveStore;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The bindings of one wiring. */
final class KagariModule extends AbstractModule {
    private final Preset wiring;
    private final Namespace namespace;
    private final Backend backend;
    private final Engines engines;
    private final Clock clock;
    private final Consumer<Warning> warnings;

    KagariModule(
            Preset wiring,
            Namespace namespace,
            Backend backend,
            Engines engines,
            Clock clock,
            Consumer<Warning> warnings) {
        this.wiring = wiring;
        this.namespace = namespace;
        this.backend = backend;
        this.engines = engines;
        this.clock = clock;
        this.warnings = warnings;
    }

    @Override
    protected void configure() {
        bind(Preset.class).toInstance(wiring);
        bind(Namespace.class).toInstance(namespace);
        bind(Backend.class).toInstance(backend);
        bind(Engines.class).toInstance(engines);
        bind(SaveEncoder.class).toInstance(new SaveEncoder());
        bind(Clock.class).toInstance(clock);
        bind(new TypeLiteral<Consumer<Warning>>() {}).toInstance(warnings);
    }

    @Provides
    @Singleton
    static ExecutorService writer() {
        return Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
                .setNameFormat("kagari-writer")
                .setDaemon(true)
                .build());
    }

    @Provides
    @Singleton
    static Autosaves autosaves(Backend backend, Namespace namespace, Preset wiring, SaveEncoder encoder) {
        return new Autosaves(backend, namespace, wiring.autosaves(), encoder);
    }

    @Provides
    @Singleton
    static ManualSlots manualSlots(
            Backend backend, Namespace namespace, Preset wiring, Autosaves autosaves, Consumer<Warning> warnings) {
        return new ManualSlots(backend, namespace, wiring.manualSlots(), autosaves, warnings);
    }

    @Provides
    @Singleton
    static MetaStore meta(Backend backend, Namespace namespace, Consumer<Warning> warnings) {
        return new MetaStore(backend, namespace, warnings);
    }

    @Provides
    @Singleton
    static SaveStore store(
            ManualSlots manual,
            Autosaves autosaves,
            MetaStore meta,
            SaveEncoder encoder,
            ExecutorService writer,
            Consumer<Warning> warnings) {
        return new SaveStore(manual, autosaves, meta, encoder, writer, warnings);
    }

    @Provides
    @Singleton
    @SuppressWarnings("CloseableProvides") // The game closes it, and that releases all the rest.
    static Kagari kagari(
            Engines engines,
            SaveStore store,
            Clock clock,
            Consumer<Warning> warnings,
            ExecutorService writer,
            Backend backend) {
        return OpenKagari.open(engines, store, clock, warnings, () -> {
            MoreExecutors.shutdownAndAwaitTermination(writer, Duration.ofMinutes(1));
            backend.close();
        });
    }
}
