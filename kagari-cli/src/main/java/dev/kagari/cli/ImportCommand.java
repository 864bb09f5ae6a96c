package dev.kagari.cli;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Read a save file into an empty slot.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ImportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The file to read.")
    Path file;

    @Parameters(index = "1", paramLabel = "SLOT", description = "A number, or quick.")
    Slot slot;

    @Option(names = "--force", description = "Replace the slot's save.")
    boolean force;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        try (Kagari kagari = saves.open(err)) {
            ImportResult result = kagari.importSave(file, slot, force);
            if (result instanceof ImportResult.Unreadable unreadable) {
                Main.report(err, file + ": " + unreadable.problem().describe());
                return Main.FAILED;
            } else if (result instanceof ImportResult.Occupied) {
                Main.report(err, "Slot " + slot + " is in use. Choose another, or replace its save with --force.");
                return Main.FAILED;
            }
        }
        spec.commandLine().getOut().println(Plain.line("Imported " + file + " into slot " + slot + "."));
        return 0;
    }
}
