package dev.kagari.api.wiring;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Offers something under a name, and is found by {@link java.util.ServiceLoader}. Declare a provider both in {@code
 * module-info.java} and in {@code META-INF/services}, so that it is found on the module path and on the class path.
 */
public interface Provider {
    /** The name by which a wiring asks for it. No two providers of one kind may share one. */
    String name();

    /** One sentence for deployers, which {@code kagari providers} and editors show. */
    default String description() {
        return "";
    }

    /** All that a wiring may set. Kagari checks the values at start-up, and refuses any other key. */
    default List<Setting<?>> settings() {
        return List.of();
    }

    /**
     * What a provider may know of the wiring and the application. A provider that cannot work with what it finds here
     * throws {@link IllegalArgumentException}, whose message the deployer sees beside the file and line.
     */
    interface Context {
        /** The value of one of the provider's settings. */
        <T> T get(Setting<T> setting);

        /** The game's data folder, which may not exist yet. Resolve relative paths against it. */
        Path dataFolder();

        /** What the wiring calls this backend. For any other kind of provider, its own name. */
        String name();

        /** An object of the application's, such as a {@code DataSource}, if it has supplied one of this type. */
        <T> Optional<T> host(Class<T> type);
    }
}
