package dev.kagari.cli;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Write a slot's save to one portable file.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ExportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "SLOT", description = "A number, quick, auto-N or earlier-N.")
    Slot slot;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to write.")
    Path file;

    @Option(names = "--format", paramLabel = "NAME", description = "The file's format: kagari.")
    String format = "kagari";

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (!format.equals("kagari")) {
            throw new IllegalArgumentException("No format is named \"" + format + "\". Use kagari.");
        }
        PrintWriter err = spec.commandLine().getErr();
        try (Kagari kagari = saves.open(err)) {
            Optional<SaveFile> save = kagari.exportSave(slot, file);
            if (save.isEmpty()) {
                Main.report(err, new Divergence.EmptySlot(slot).describe() + " Check the slot, --game and --player.");
                return Main.FAILED;
            } else if (save.get() instanceof SaveFile.Unreadable unreadable) {
                Main.report(err, "Slot " + slot + ": " + unreadable.problem().describe());
                return Main.FAILED;
            }
        }
        spec.commandLine().getOut().println(Plain.line("Exported slot " + slot + " to " + file + "."));
        return 0;
    }
}
