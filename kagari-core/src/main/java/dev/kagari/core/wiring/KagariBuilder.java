package dev.kagari.core.wiring;

import com.google.inject.Guice;
import dev.kagari.api.Kagari;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import dev.kagari.core.game.Engines;
import dev.kagari.core.store.Namespace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers a game's choices, checks them, and has Guice put the parts together. */
final class KagariBuilder implements Kagari.Builder {
    private static final System.Logger LOG = System.getLogger("dev.kagari");

    private @Nullable String game;
    private @Nullable String player;
    private @Nullable Path data;
    private String preset = Preset.DEFAULT;
    private @Nullable String backend;
    private @Nullable Integer manualSlots;
    private @Nullable Integer autoSlots;
    private Consumer<Warning> listener = warning -> LOG.log(System.Logger.Level.WARNING, warning.message());
    private Clock clock = Clock.system(ZoneId.systemDefault());

    @Override
    public Kagari.Builder game(String id) {
        game = id;
        return this;
    }

    @Override
    public Kagari.Builder player(String id) {
        player = id;
        return this;
    }

    @Override
    public Kagari.Builder data(Path folder) {
        data = folder;
        return this;
    }

    @Override
    public Kagari.Builder preset(String name) {
        preset = name;
        return this;
    }

    @Override
    public Kagari.Builder backend(String name) {
        backend = name;
        return this;
    }

    @Override
    public Kagari.Builder manualSlots(int count) {
        manualSlots = count;
        return this;
    }

    @Override
    public Kagari.Builder autoSlots(int count) {
        autoSlots = count;
        return this;
    }

    @Override
    public Kagari.Builder onWarning(Consumer<Warning> listener) {
        this.listener = listener;
        return this;
    }

    @Override
    public Kagari.Builder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    @Override
    public Kagari open() throws IOException {
        Preset base = Preset.named(preset);
        var wiring = new Preset(
                Objects.requireNonNullElse(backend, base.backend()),
                Objects.requireNonNullElse(autoSlots, base.autosaves()),
                Objects.requireNonNullElse(manualSlots, base.manualSlots()));
        int fewest = Math.min(wiring.manualSlots(), wiring.autosaves());
        if (fewest < 0) {
            throw new WiringException("A number of slots is " + fewest + ". Use 0 or more.");
        }
        Path folder = folder();
        var engines = new Engines(Providers.engines().all());
        Backend opened = Providers.backends().named(wiring.backend()).open(() -> folder);
        var module = new KagariModule(wiring, Namespace.of(game, player), opened, engines, clock, guarded(listener));
        return Guice.createInjector(module).getInstance(Kagari.class);
    }

    private Path folder() {
        if (data != null) {
            return data;
        } else if (game == null) {
            throw new WiringException(
                    "Kagari does not know whose saves to open. Give the game's name or its data folder.");
        }
        return UserData.folderOf(game);
    }

    /** A listener that throws must not stop a save. */
    private static Consumer<Warning> guarded(Consumer<Warning> listener) {
        return warning -> {
            try {
                listener.accept(warning);
            } catch (RuntimeException e) {
                LOG.log(System.Logger.Level.WARNING, "The listener failed on: " + warning.message(), e);
            }
        };
    }
}
