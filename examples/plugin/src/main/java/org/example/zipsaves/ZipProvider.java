package org.example.zipsaves;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.util.List;

public final class ZipProvider implements BackendProvider {
    private static final Setting<String> FILE =
            Setting.text("file", "The archive, from the data folder.").orElse("saves.zip");

    @Override
    public String name() {
        return "zip";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(FILE);
    }

    @Override
    public Backend open(Context context) throws IOException {
        return new ZipBackend(context.dataFolder().resolve(context.get(FILE)));
    }
}
