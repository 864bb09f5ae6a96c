package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "play", description = "Play a story in the terminal, or with --json from another program.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class PlayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "STORY", description = "A script (.kagari) or compiled ink (.json).")
    Path file;

    @Mixin
    StartOptions start;

    @Option(names = "--json", description = "Read one command a line, and print one JSON reply a line.")
    boolean json;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Inbox warnings = Inbox.emptiedAtExit(spec.commandLine().getErr());
        Kagari.Builder builder = saves.builder().onWarning(warnings);
        if (saves.namesNoGame()) {
            builder.game(gameByPath());
        }
        Migrations migrations = start.migrations();
        try (Kagari kagari = builder.open()) {
            Story story = kagari.readStory(file);
            var table =
                    new Table(kagari, story, newSeed -> start(story, newSeed).withMigrations(migrations));
            if (json) {
                new JsonPlayer(table, warnings, spec.commandLine().getOut()).serve(System.in);
            } else {
                TerminalPlayer.play(table, warnings);
            }
        }
        return 0;
    }

    /** The file's name comes first, so that the folder is easy to recognise. */
    private String gameByPath() {
        return file.getFileName() + " " + file.toAbsolutePath().normalize();
    }

    private Start start(Story story, @Nullable Long newSeed) {
        Long chosen = newSeed == null ? start.seed : newSeed;
        return (chosen == null ? Start.random() : Start.seeded(chosen))
                .at(
                        start.entry,
                        start.arguments.stream().map(story::parseArgument).toArray(Value[]::new));
    }
}
