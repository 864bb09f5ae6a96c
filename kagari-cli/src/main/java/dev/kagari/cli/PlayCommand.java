package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.story.Story;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.protocol.JsonPlayer;
import dev.kagari.cli.terminal.TerminalPlayer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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
        TerminalPlayer.Prepared terminal = json ? null : TerminalPlayer.prepare();
        WarningQueue warnings = WarningQueue.emptiedAtExit(spec.commandLine().getErr());
        Kagari.Builder builder = saves.builder().onWarning(warnings);
        if (saves.namesNoGame()) {
            builder.game(SaveOptions.gameByPath(file));
        }
        Migrations migrations = start.migrations();
        try (Kagari kagari = builder.open()) {
            Story story = kagari.readStory(file);
            saves.tooling().checkMigrations(story, start.of(story, null).withMigrations(migrations));
            var session = new PlaySession(
                    kagari, story, newSeed -> start.of(story, newSeed).withMigrations(migrations));
            if (terminal == null) {
                new JsonPlayer(session, warnings, spec.commandLine().getOut()).serve(System.in);
            } else {
                terminal.play(session, warnings);
            }
        }
        return 0;
    }
}
