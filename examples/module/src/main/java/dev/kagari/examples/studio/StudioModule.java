package dev.kagari.examples.studio;

import static java.util.Objects.requireNonNull;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.name.Named;
import com.google.inject.name.Names;
import dev.kagari.api.state.History;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.guice.Discovered;
import java.time.Duration;
import java.util.Map;

/** Autosaves once a minute and without the game's cache, to files whose every change is noted in a log. */
public final class StudioModule extends AbstractModule {
    @Override
    protected void configure() {
        Timing everyMinute = (latest, waited) -> Duration.ofSeconds(Math.max(0, 59 - waited.toSeconds()));
        Transform withoutCache =
                save -> save.withHistory(history -> History.of(history.current().without("cache")));
        bind(Timing.class).annotatedWith(Names.named("everyMinute")).toInstance(everyMinute);
        bind(Transform.class).annotatedWith(Names.named("withoutCache")).toInstance(withoutCache);
    }

    @Provides
    @Named("audited")
    BackendProvider audited(@Discovered Map<String, BackendProvider> discovered) {
        return new AuditedProvider(requireNonNull(discovered.get("filesystem")));
    }

    @Provides
    Wiring wiring() {
        Store files = Store.of("files", "audited");
        return Wiring.from("novel")
                .autosave(Pipe.timed(
                        Part.of("everyMinute"), Pipe.transformed(Part.of("withoutCache"), Pipe.singleSlot(files))))
                .manualSlots(files, 8);
    }
}
