package dev.kagari.backends.sql;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code h2}. */
public final class H2Provider implements BackendProvider {
    private static final Setting<String> PATH = Setting.text(
                    "path", "The database, from the data folder. Its file's name adds .mv.db.")
            .orElse("saves");

    @Override
    public String name() {
        return "h2";
    }

    @Override
    public String description() {
        return "Keeps saves in one embedded database file, which one process can use at a time.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PATH);
    }

    @Override
    public Backend open(Context context) throws IOException {
        Path base =
                context.dataFolder().resolve(context.get(PATH)).toAbsolutePath().normalize();
        if (base.toString().contains(";")) {
            // H2 would read the rest as options, some of which run code.
            throw new IllegalArgumentException(
                    "H2 cannot use " + base + ", which has a semicolon. Choose another path.");
        }
        return SqlBackend.open(new H2Database(base));
    }
}
