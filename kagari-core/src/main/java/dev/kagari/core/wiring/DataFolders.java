package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.core.player.PlayerKeys;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where each system keeps its user's application data. */
final class DataFolders {
    private DataFolders() {}

    static Path folderOf(String game) {
        return folderOf(game, System.getProperty("os.name", ""), System.getenv(), System.getProperty("user.home", ""));
    }

    static Path folderOf(String game, String system, Map<String, String> environment, String javasHome) {
        Path home = variable(environment, "HOME").orElseGet(() -> Path.of(javasHome));
        Path base;
        if (system.startsWith("Windows")) {
            base = variable(environment, "APPDATA")
                    .orElse(home.resolve("AppData").resolve("Roaming"));
        } else if (system.startsWith("Mac")) {
            base = home.resolve("Library").resolve("Application Support");
        } else {
            base = variable(environment, "XDG_DATA_HOME")
                    .orElse(home.resolve(".local").resolve("share"));
        }
        if (!base.isAbsolute()) {
            // Java calls an unknown home "?", and the saves would then lie wherever the game happened to start.
            throw new WiringException(
                    "This user has no home folder to keep saves in. Set HOME, or give the data folder with --data.");
        }
        return base.resolve("kagari").resolve(PlayerKeys.segment(game));
    }

    private static Optional<Path> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
    }
}
