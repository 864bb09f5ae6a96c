package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A wiring with what is known of how it was written.
 *
 * @param declared every store of a file, so that one which is not used is checked all the same
 * @param written by the identity of each part that comes from a file
 */
record WiringSource(
        Wiring wiring, @Nullable String game, List<Store> declared, IdentityHashMap<Part<?>, Written> written) {
    /** The type of a store that a file names without declaring it, because the deployer supplies its backend. */
    static final String UNDECLARED_TYPE = "backend";

    /**
     * A part as a file has it.
     *
     * @param texts each setting before environment variables were filled in
     */
    record Written(SourceLocation place, Map<String, SourceLocation> places, Map<String, String> texts) {
        static Written inJava(Part<?> part) {
            return new Written(SourceLocation.JAVA, Map.of(), part.settings());
        }
    }

    static WiringSource of(Wiring wiring) {
        return new WiringSource(wiring, null, List.of(), new IdentityHashMap<>());
    }

    Written of(Part<?> part) {
        return requireNonNullElse(written.get(part), Written.inJava(part));
    }
}
