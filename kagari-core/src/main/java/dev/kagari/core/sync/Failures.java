package dev.kagari.core.sync;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Keeps one save that fails from holding up the rest. */
final class Failures {
    @FunctionalInterface
    interface Step<T> {
        void on(T item) throws IOException;
    }

    private static final Set<StorageException.Kind> HOPELESS = Set.of(
            StorageException.Kind.UNREACHABLE, StorageException.Kind.THROTTLED, StorageException.Kind.SIGN_IN_NEEDED);

    private Failures() {}

    /** Throws the first failure at the end, or at once if the rest would only meet the same. */
    static <T> void each(List<T> items, Step<T> step) throws IOException {
        IOException first = null;
        for (T item : items) {
            try {
                step.on(item);
            } catch (IOException e) {
                if (StorageException.kindOf(e).filter(HOPELESS::contains).isPresent()) {
                    throw e;
                }
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
