package dev.kagari.torture.fuzz;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Another engine's file is refused with a reason, or else it imports, loads, saves and exports. */
public final class ImportTarget {
    private static final Sandbox SANDBOX = new Sandbox();
    private static final List<Importer> IMPORTERS = ServiceLoader.load(Importer.class).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private ImportTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        // Each is called by itself first, because core would catch its faults and call the file damaged.
        for (Importer importer : IMPORTERS) {
            if (importer.recognises(input) && reads(importer, input)) {
                importAndUse(input, importer.name());
            }
        }
    }

    private static boolean reads(Importer importer, byte[] input) {
        try {
            importer.read(input);
            return true;
        } catch (IOException e) {
            Invariants.requirePlainWords(e.getMessage(), input);
            return false;
        }
    }

    private static void importAndUse(byte[] input, String format) throws IOException {
        try (Kagari kagari = SANDBOX.openEmpty()) {
            ImportResult result = kagari.importSave(SANDBOX.fileOf("foreign", input), Slot.quick(), false, 0);
            if (result instanceof ImportResult.Unreadable refused) {
                Invariants.requirePlainWords(refused.problem().describe(), input);
                return;
            }
            StateGame game = kagari.startState();
            StateLoad load = game.load(Slot.quick());
            Invariants.require(load instanceof StateLoad.Loaded, "What was imported loads", load);
            Invariants.requireSavesAndLoads(game);
            if (format.equals("sugarcube") || format.equals("narraleaf")) {
                requireReturns(kagari, format, input);
            }
        }
    }

    private static void requireReturns(Kagari kagari, String format, byte[] input) throws IOException {
        Path file = SANDBOX.fileOf("exported", new byte[0]);
        try {
            kagari.exportSave(Slot.quick(), file, format, Map.of());
        } catch (IllegalArgumentException e) {
            Invariants.requirePlainWords(e.getMessage(), input);
            return;
        }
        ImportResult again = kagari.importSave(file, Slot.manual(0), false);
        Invariants.require(again instanceof ImportResult.Imported, "What was exported imports", again);
    }
}
