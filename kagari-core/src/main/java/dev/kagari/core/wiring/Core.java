package dev.kagari.core.wiring;

import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.core.game.SaveFiles;
import java.io.IOException;
import java.nio.file.Path;

/** How {@link Kagari}'s static methods reach core. */
public final class Core implements Kagari.Implementation {
    @Override
    public Kagari.Builder builder() {
        return new KagariBuilder();
    }

    @Override
    public SaveFile inspect(Path file) throws IOException {
        return SaveFiles.inspect(file);
    }
}
