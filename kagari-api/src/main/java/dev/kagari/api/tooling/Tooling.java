package dev.kagari.api.tooling;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.story.Story;
import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What the {@code kagari} command and the Guice module ask of a builder, beyond what a game does. */
public interface Tooling {
    static Tooling of(Kagari.Builder builder) {
        return (Tooling) builder;
    }

    /** Lists the providers that can be found, by kind and name. */
    List<ProviderInfo> providers();

    /** Checks the wiring without opening any storage, and throws {@link WiringException} as opening would. */
    WiringReport check();

    /** Throws {@link WiringException} if a migration of the start names something that the story lacks. */
    void checkMigrations(Story story, Start start);

    /** Opens one of the wiring's backends, without its codecs, for the caller to close. */
    Backend openBackend(String store) throws IOException;

    /** The providers of one kind that {@link java.util.ServiceLoader} finds, by name. */
    <P extends Provider> Map<String, P> discovered(PartKind<P, ?> kind);

    /** The loader of the plugins' classes. */
    ClassLoader pluginLoader();

    /** A copy of the builder that also uses what an injector binds. */
    Kagari.Builder with(Bindings bindings);
}
