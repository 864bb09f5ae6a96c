package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.core.player.PlayerKeys;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Optional;

/** Where each system keeps its user's application data. */
final class DataFolders {
    private static final String ANDROID = "Android";

    private DataFolders() {}

    static Path folderOf(String game) {
        boolean isAndroid = System.getProperty("java.vm.name", "").equals("Dalvik");
        return folderOf(
                game,
                isAndroid ? ANDROID : System.getProperty("os.name", ""),
                System.getenv(),
                System.getProperty("user.home", ""));
    }

    static Path folderOf(String game, String system, Map<String, String> environment, String javasHome) {
        if (system.equals(ANDROID)) {
            throw new WiringException(
                    "On Android only the app knows its folder. Give the builder data(context.getFilesDir().toPath()).");
        }
        Path home = variable(environment, "HOME").orElseGet(() -> Paths.get(javasHome));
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
            // Java calls an unknown home "?", and the saves would then be wherever the game happened to start.
            throw new WiringException(
                    "This user has no home folder to keep saves in. Set HOME, or give the data folder with --data.");
        }
        String name = PlayerKeys.segment(game);
        boolean isDevice = system.startsWith("Windows") && name.matches("con|prn|aux|nul|(com|lpt)[0-9]");
        return base.resolve("kagari").resolve(isDevice ? "_" + name : name);
    }

    private static Optional<Path> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(Paths::get).filter(Path::isAbsolute);
    }
}
