package dev.kagari.cli;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.cli.text.TerminalText;
import dev.kagari.web.Serving;
import dev.kagari.web.StoryServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Play a story in the browser, or with --preview watch it as you edit it.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ServeCommand implements Callable<Integer> {
    private static final int PLAYER_PORT = 5242;
    private static final int PREVIEW_PORT = 5243;

    @Parameters(paramLabel = "STORY", description = "A script (.kagari) or compiled ink (.json).")
    Path file;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Default: " + PLAYER_PORT + ", or " + PREVIEW_PORT
                    + " for a preview. 0 picks a free one. A browser keeps separate saves for each port.")
    @Nullable
    Integer port;

    @Option(names = "--preview", description = "Follow edits to the story, and save nothing.")
    boolean preview;

    @Mixin
    StartOptions start;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (StoryServer server =
                preview ? StoryServer.preview(saves.builder(), serving()) : StoryServer.play(wiring(), serving())) {
            spec.commandLine().getOut().println(server.address());
            spec.commandLine().getOut().println("Open this address in a browser. Ctrl-C stops the server.");
            server.join();
        }
        return 0;
    }

    private Kagari.Builder wiring() {
        Kagari.Builder builder = saves.builder();
        if (saves.preset == null && !saves.hasOwnWiring()) {
            builder.wiring(StoryServer.defaultWiring());
        }
        return saves.namesNoGame() ? builder.game(SaveOptions.gameByPath(file)) : builder;
    }

    private Serving serving() {
        Migrations atLaunch = start.migrations();
        return new Serving(
                file,
                requireNonNullElse(port, preview ? PREVIEW_PORT : PLAYER_PORT),
                story -> {
                    Start first = start.of(story, null).withMigrations(preview ? start.migrations() : atLaunch);
                    if (!preview) {
                        saves.tooling().checkMigrations(story, first);
                    }
                    return first;
                },
                saves.player,
                preview ? previewScope() : scope(),
                start.migrationsFile == null ? List.of() : List.of(start.migrationsFile),
                trouble -> TerminalText.report(spec.commandLine().getErr(), trouble));
    }

    /** The author's place is kept for each way of starting the story. */
    private String previewScope() {
        return Arrays.asList(start.entry, start.arguments, start.seed).toString();
    }

    /** A game with no name is known by its data folder, in the browser too. */
    private String scope() {
        return saves.data == null || saves.tooling().check().game() != null
                ? ""
                : saves.data.toAbsolutePath().normalize().toString();
    }
}
