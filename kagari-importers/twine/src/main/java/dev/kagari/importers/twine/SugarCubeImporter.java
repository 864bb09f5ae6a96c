package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.Importer;
import dev.kagari.json.UntrustedJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads SugarCube 2's disk saves, base64 texts, bundles and dumps of the browser's storage. */
public final class SugarCubeImporter implements Importer {
    static final String NAME = "sugarcube";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Reads SugarCube 2's saves, bundles and browser storage.";
    }

    @Override
    public boolean recognises(byte[] file) {
        TwineFileKind layout = TwineFileKind.of(file);
        return layout == TwineFileKind.SUGARCUBE_BASE64
                || layout == TwineFileKind.SUGARCUBE_JSON
                || layout == TwineFileKind.SUGARCUBE_STORAGE;
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        var budget = new TwineBudget(file);
        TwineFileKind layout = TwineFileKind.of(file);
        Value json = switch (layout) {
            case SUGARCUBE_BASE64 -> LzDecoder.unpackJson(LzBits.ofBase64(file), budget);
            case SUGARCUBE_JSON, SUGARCUBE_STORAGE -> UntrustedJson.parse(file, budget);
            case HARLOWE_STORAGE, HARLOWE_TURNS, OTHER -> throw new IOException("it is not a SugarCube save");
        };
        if (!(json instanceof Value.Fields root)) {
            throw new IOException("it is not a JSON object");
        } else if (layout == TwineFileKind.SUGARCUBE_STORAGE) {
            return new SugarCubeStorage(budget).readDump(root);
        }
        Map<String, Value> fields = root.values();
        boolean bundle = !fields.containsKey("state") && (fields.containsKey("auto") || fields.containsKey("slot"));
        return bundle
                ? new SugarCubeStorage(budget).readBundle(root)
                : FoundSaves.only(notes -> SugarCubeSave.read(root, budget));
    }
}
