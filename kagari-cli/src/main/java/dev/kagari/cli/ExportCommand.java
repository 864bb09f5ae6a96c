package dev.kagari.cli;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Write a slot's save to one portable file.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ExportCommand implements Callable<Integer> {
    private static final String OWN = "kagari";

    @Parameters(index = "0", paramLabel = "SLOT", description = "A number, quick, auto-N or earlier-N.")
    Slot slot;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to write.")
    Path file;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "kagari, the default, or for a state game sugarcube or narraleaf.")
    String format = OWN;

    @Option(
            names = "--id",
            paramLabel = "ID",
            description = "The SugarCube game's own ID, unless the save came from there.")
    @Nullable
    String id;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (format.equals(OWN) && id != null) {
            throw new IllegalArgumentException("Kagari's own format takes no --id. Add --format sugarcube.");
        }
        PrintWriter err = spec.commandLine().getErr();
        try (Kagari kagari = saves.open(err)) {
            Optional<SaveFile> save = format.equals(OWN)
                    ? kagari.exportSave(slot, file)
                    : kagari.exportSave(slot, file, format, id == null ? Map.of() : Map.of("id", id));
            if (save.isEmpty()) {
                TerminalText.report(
                        err, new Divergence.EmptySlot(slot).describe() + " Check the slot, --game and --player.");
                return Main.FAILED;
            } else if (save.get() instanceof SaveFile.Unreadable unreadable) {
                TerminalText.report(
                        err, "Slot " + slot + ": " + unreadable.problem().describe());
                return Main.FAILED;
            }
        }
        spec.commandLine().getOut().println(TerminalText.line("Exported slot " + slot + " to " + file + "."));
        return 0;
    }
}
