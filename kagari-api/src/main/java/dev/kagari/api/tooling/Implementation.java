package dev.kagari.api.tooling;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.WiringException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.ServiceLoader;

/** What kagari-core provides. */
public interface Implementation {
    static Implementation find() {
        Iterator<Implementation> found = ServiceLoader.load(Implementation.class, Implementation.class.getClassLoader())
                .iterator();
        if (!found.hasNext()) {
            throw new WiringException(
                    "Kagari's core is missing. Add kagari-core to the module path or the class path.");
        }
        return found.next();
    }

    Kagari.Builder builder();

    Migrations readMigrations(Path file);
}
