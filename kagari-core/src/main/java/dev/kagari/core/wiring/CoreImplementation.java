package dev.kagari.core.wiring;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.tooling.Implementation;
import java.nio.file.Path;

/** How {@link Kagari}'s static methods reach core. */
public final class CoreImplementation implements Implementation {
    @Override
    public Kagari.Builder builder() {
        return new KagariBuilder();
    }

    @Override
    public Migrations readMigrations(Path file) {
        return MigrationsFile.read(file);
    }
}
