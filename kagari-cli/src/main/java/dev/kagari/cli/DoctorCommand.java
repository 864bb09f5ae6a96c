package dev.kagari.cli;

import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.Finding;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        description = {
            "Verify every player's saves, repair a branch from a valid one, and clear what a crash left behind.",
            "A save that cannot be read is named, and kept."
        })
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--verify", description = "Only verify, and change nothing.")
    boolean onlyVerifies;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Checkup checkup = saves.namedBuilder().onWarning(warning -> {}).doctor(!onlyVerifies);
        PrintWriter out = spec.commandLine().getOut();
        for (Finding finding : checkup.findings()) {
            String kind = finding.kind().name().toLowerCase(Locale.ROOT);
            out.println(TerminalText.line("%-10s  %s: %s".formatted(kind, finding.store(), finding.place())));
            out.println(TerminalText.line("            " + finding.detail()));
        }
        long problems = checkup.findings().stream()
                .filter(finding -> finding.kind().isProblem())
                .count();
        if (checkup.verified() == 0 && problems == 0) {
            out.println("There are no saves here. If there should be, check --game, --player and --data.");
        } else {
            out.println("%s valid, of %s. %s."
                    .formatted(
                            TerminalText.count(checkup.verified(), "file"),
                            TerminalText.count(checkup.players(), "player"),
                            problems == 0 ? "No problems" : TerminalText.count(problems, "problem") + " left"));
        }
        return checkup.isSound() ? 0 : Main.FAILED;
    }
}
