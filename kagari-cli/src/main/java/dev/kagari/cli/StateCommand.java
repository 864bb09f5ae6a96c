package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.protocol.StateProtocol;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "state", description = "Keep a state game's moments and saves for another program.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class StateCommand implements Callable<Integer> {
    @Option(
            names = "--json",
            required = true,
            description = "Read one command a line, and print one JSON reply a line.")
    boolean json;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        WarningQueue warnings = WarningQueue.emptiedAtExit(spec.commandLine().getErr());
        try (Kagari kagari = saves.namedBuilder().onWarning(warnings).open()) {
            new StateProtocol(kagari, warnings, spec.commandLine().getOut()).serve(System.in);
        }
        return 0;
    }
}
