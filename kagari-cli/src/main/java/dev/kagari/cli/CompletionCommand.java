package dev.kagari.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a script that completes these commands in bash and zsh.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class CompletionCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine()
                .getOut()
                .println(AutoComplete.bash("kagari", spec.root().commandLine()));
    }
}
