package dev.kagari.api.tooling;

import dev.kagari.api.wiring.Provider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a deployer's injector binds, as core sees it. Each part is made only when it is needed. */
public interface Bindings {
    Bindings NONE = new Bindings() {};

    /** By the name that a wiring uses: for a backend the store's, and for any other kind its type. */
    default <T> Map<String, Supplier<T>> parts(Class<T> type) {
        return Map.of();
    }

    /** They are added to those that were discovered, and replace any of the same name. */
    default <P extends Provider> List<P> providers(Class<P> type) {
        return List.of();
    }

    /** What is bound to a type with no name, such as the wiring or a {@code DataSource}. */
    default <T> Optional<T> find(Class<T> type) {
        return Optional.empty();
    }
}
