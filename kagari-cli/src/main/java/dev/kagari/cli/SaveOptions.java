package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.tooling.WiringReport;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that touches saves. */
final class SaveOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "The game's data folder, created if missing.")
    @Nullable
    Path data;

    @Option(names = "--game", paramLabel = "ID", description = "The game's name: its namespace and default folder.")
    @Nullable
    String game;

    @Option(names = "--player", paramLabel = "ID", description = "The player's namespace.")
    @Nullable
    String player;

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description = "The wiring: novel, desktop, web-small or web-large.")
    @Nullable
    String preset;

    @Option(names = "--config", paramLabel = "FILE", description = "The wiring, from a YAML or JSON file.")
    @Nullable
    Path config;

    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of provider jars.")
    @Nullable
    Path plugins;

    @Option(
            names = "--module",
            paramLabel = "CLASS",
            description = "A Guice module among the plugins. Repeat it for more.")
    List<String> modules = new ArrayList<>();

    @Option(names = "--slots", paramLabel = "N", description = "The number of manual slots.")
    @Nullable
    Integer slots;

    @Option(names = "--auto-slots", paramLabel = "N", description = "The number of autosaves that rotate.")
    @Nullable
    Integer autoSlots;

    // Kept, so that plugins are loaded and modules are made only once.
    private Kagari.@Nullable Builder wired;

    /** A stand-in for the game's name. The file's name comes first, so that the folder is easy to recognise. */
    static String gameByPath(Path story) {
        return story.getFileName() + " " + story.toAbsolutePath().normalize();
    }

    boolean hasOwnWiring() {
        return config != null || !modules.isEmpty();
    }

    boolean namesNoGame() {
        if (data != null || game != null || !hasOwnWiring()) {
            return data == null && game == null;
        }
        // A remote backend takes no stand-in for a name, as opening will say.
        WiringReport wiring = tooling().check();
        return wiring.game() == null && !wiring.isRemote();
    }

    /** Opens the saves for a command that has no story to go by, and prints any warnings. */
    Kagari open(PrintWriter err) throws IOException {
        return namedBuilder()
                .onWarning(warning -> TerminalText.report(err, warning.message()))
                .open();
    }

    Kagari.Builder namedBuilder() {
        if (namesNoGame()) {
            throw new WiringException("Say whose saves to use, with --game ID or --data DIR.");
        }
        return builder();
    }

    Tooling tooling() {
        return Tooling.of(builder());
    }

    Kagari.Builder builder() {
        if (wired == null) {
            if (hasOwnWiring()) {
                DriverLog.silence();
            }
            Kagari.Builder own = withOptions(Kagari.builder());
            // Again, since a module may bring a builder of its own.
            wired = modules.isEmpty() ? own : withOptions(DeployerModules.wire(own, modules));
        }
        return wired;
    }

    private Kagari.Builder withOptions(Kagari.Builder builder) {
        Optional.ofNullable(data).ifPresent(builder::data);
        Optional.ofNullable(game).ifPresent(builder::game);
        Optional.ofNullable(player).ifPresent(builder::player);
        Optional.ofNullable(preset).ifPresent(builder::preset);
        Optional.ofNullable(config).ifPresent(builder::config);
        // The installed launcher names its own folder, if that holds any jars.
        Optional.ofNullable(plugins)
                .or(() -> Optional.ofNullable(System.getProperty("kagari.plugins"))
                        .map(Path::of))
                .ifPresent(builder::plugins);
        Optional.ofNullable(slots).ifPresent(builder::manualSlots);
        Optional.ofNullable(autoSlots).ifPresent(builder::autoSlots);
        return builder;
    }
}
