package dev.kagari.cli;

import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "copy",
        description = {
            "Copy every player's saves from one backend to another, and read each back.",
            "Nothing is removed from either. Run it again to go on after a failure."
        })
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class CopyCommand implements Callable<Integer> {
    private static final int PROGRESS_LINES = 20;

    @Parameters(index = "0", paramLabel = "FROM", description = "A backend of the wiring. The preset's is default.")
    String from;

    @Parameters(index = "1", paramLabel = "TO", description = "Another.")
    String to;

    @Option(names = "--unnamed", description = "Take the saves that were made with --data and no game's name.")
    boolean unnamed;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    private long linesShown;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        CopyReport report = saves.namedBuilder().copy(new CopyJob(from, to, unnamed), this::showProgress);
        if (report.total() == 0) {
            TerminalText.report(
                    err,
                    "\"%s\" holds no saves of this game. Check --game, --player and --data%s."
                            .formatted(
                                    from, unnamed ? "" : ", or add --unnamed if they were made with no game's name"));
            return Main.FAILED;
        }
        String setAside = report.setAside() == 0
                ? ""
                : " %s met another save in their slot, and both are kept.".formatted(report.setAside());
        spec.commandLine()
                .getOut()
                .println("%s copied and verified, %s already there.%s"
                        .formatted(report.copied(), report.present(), setAside));
        report.unreadable()
                .forEach(
                        key -> TerminalText.report(
                                err,
                                key
                                        + " cannot be read, and was copied as it is. It is damaged, or needs a newer game or another key."));
        return report.unreadable().isEmpty() ? 0 : Main.FAILED;
    }

    private void showProgress(CopyReport report) {
        long due = (long) report.done() * PROGRESS_LINES / report.total();
        if (due > linesShown) {
            linesShown = due;
            spec.commandLine()
                    .getErr()
                    .println("%3d%%  %d of %d"
                            .formatted(100L * report.done() / report.total(), report.done(), report.total()));
        }
    }
}
