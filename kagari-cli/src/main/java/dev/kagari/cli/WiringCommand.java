package dev.kagari.cli;

import dev.kagari.cli.text.JsonOutput;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "wiring", description = "Check the wiring, and draw it as a tree. No storage is opened.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class WiringCommand implements Callable<Integer> {
    @Option(names = "--schema", description = "Print the JSON Schema of wiring files for these providers instead.")
    boolean schema;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (schema) {
            out.println(JsonOutput.pretty(WiringSchema.of(saves.tooling().providers())));
        } else {
            saves.tooling().check().tree().stream().map(TerminalText::line).forEach(out::println);
        }
        return 0;
    }
}
