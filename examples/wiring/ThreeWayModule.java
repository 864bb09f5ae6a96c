package dev.kagari.examples.wiring;

import static dev.kagari.api.wiring.Pipe.debounced;
import static dev.kagari.api.wiring.Pipe.rollingSnapshots;
import static dev.kagari.api.wiring.Pipe.singleSlot;
import static dev.kagari.api.wiring.Pipe.tee;

import com.google.inject.AbstractModule;
import dev.kagari.api.Kagari;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.guice.KagariModule;
import java.nio.file.Path;
import java.time.Duration;

/** The same as three-way.yaml, for a game's own injector. */
public final class ThreeWayModule extends AbstractModule {
    private final Path folder;

    public ThreeWayModule(Path folder) {
        this.folder = folder;
    }

    public static Wiring wiring() {
        Store tab = Store.of("tab", "session");
        Store db = Store.of("db", "h2").with("path", "db/saves");
        Store disk = Store.of("disk", "filesystem").with("path", "files");
        return Wiring.from("novel")
                .autosave(debounced(
                        Duration.ofMillis(200),
                        tee(rollingSnapshots(tab, 50), rollingSnapshots(db, 10), singleSlot(disk))))
                .manualSlots(db, 8);
    }

    @Override
    protected void configure() {
        install(new KagariModule(Kagari.builder().data(folder).wiring(wiring())));
    }
}
