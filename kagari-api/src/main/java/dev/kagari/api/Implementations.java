package dev.kagari.api;

import java.util.ServiceLoader;

/** Finds core. */
final class Implementations {
    private Implementations() {}

    static Kagari.Implementation find() {
        return ServiceLoader.load(Kagari.Implementation.class, Kagari.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new WiringException(
                        "Kagari's core is missing. Add kagari-core to the module path or the class path."));
    }
}
