package dev.kagari.cli;

import dev.kagari.api.Divergence;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Read a save file, Kagari's or another engine's, into an empty slot.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ImportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The file to read.")
    Path file;

    @Parameters(index = "1", paramLabel = "SLOT", description = "A number, quick, or named:TEXT.")
    Slot slot;

    @Option(names = "--force", description = "Replace the slot's save, and take another game's.")
    boolean force;

    @Option(names = "--pick", paramLabel = "N", description = "Which save to take from a file of several, from 0.")
    @Nullable
    Integer pick;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        try (Kagari kagari = saves.open(err)) {
            ImportResult result =
                    pick == null ? kagari.importSave(file, slot, force) : kagari.importSave(file, slot, force, pick);
            if (force
                    && result instanceof ImportResult.Unreadable refused
                    && refused.problem().reason() == Divergence.Unreadable.Reason.OTHER_GAME) {
                result = kagari.importFromOtherGame(file, slot, true);
            }
            if (result instanceof ImportResult.Unreadable unreadable) {
                TerminalText.report(err, file + ": " + unreadable.problem().describe());
                return Main.FAILED;
            } else if (result instanceof ImportResult.Occupied) {
                TerminalText.report(
                        err, "Slot " + slot + " is in use. Choose another, or replace its save with --force.");
                return Main.FAILED;
            } else if (result instanceof ImportResult.Several several) {
                for (int i = 0; i < several.saves().size(); i++) {
                    spec.commandLine()
                            .getOut()
                            .println(
                                    TerminalText.line(i + ": " + several.saves().get(i)));
                }
                TerminalText.report(err, file + " holds " + several.saves().size() + " saves. Take one with --pick N.");
                return Main.FAILED;
            } else if (result instanceof ImportResult.Imported imported) {
                imported.notes().forEach(note -> TerminalText.report(err, note));
            }
        }
        spec.commandLine().getOut().println(TerminalText.line("Imported " + file + " into slot " + slot + "."));
        return 0;
    }
}
