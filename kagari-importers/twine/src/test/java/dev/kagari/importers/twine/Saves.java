package dev.kagari.importers.twine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.ValueJson;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds small saves. JSON is written with single quotes, for the eye's sake. */
final class Saves {
    static final Importer SUGARCUBE = new SugarCubeImporter();
    static final Importer HARLOWE = new HarloweImporter();

    private Saves() {}

    static String json(String text) {
        return text.replace('\'', '"');
    }

    static Value value(String tagged) throws IOException {
        return ValueJson.TAGGED.parse(json(tagged));
    }

    /** A save whose first moment has these variables, and which stands after these patches of them. */
    static String history(String variables, String... patches) {
        return json("{'id':'mill','state':{'index':%s,'delta':[{'title':'Yard','variables':%s}%s]}}"
                .formatted(
                        patches.length,
                        variables,
                        Stream.of(patches)
                                .map(patch -> ",{'variables':" + patch + "}")
                                .collect(Collectors.joining())));
    }

    static ForeignSave sugarCube(String json) throws IOException {
        return only(SUGARCUBE, LzEncoder.toBase64(json));
    }

    static ForeignSave only(Importer importer, byte[] file) throws IOException {
        assertThat(importer.recognises(file)).isTrue();
        List<Importer.Found> found = importer.read(file);
        assertThat(found).hasSize(1);
        return found.get(0).save();
    }

    static String stored(String json) {
        var text = new StringBuilder();
        LzEncoder.pack(json(json), 15, symbol -> text.append((char) (symbol + 32)));
        return text + " ";
    }

    /** A dump of the browser's storage, from keys and values in turn. */
    static byte[] dump(String... entries) throws IOException {
        var storage = new LinkedHashMap<String, Value>();
        for (int i = 0; i < entries.length; i += 2) {
            storage.put(entries[i], Value.of(entries[i + 1]));
        }
        return ValueJson.PLAIN.toBytes(Value.fields(storage));
    }

    /** A Harlowe 3.3 save that sets {@code x} to some source, and then builds on it turn by turn. */
    static byte[] turns(String source, String... vias) throws IOException {
        var turns = new ArrayList<Value>(List.of(Value.of("Yard"), turn(Value.of(source))));
        Stream.of(vias).forEach(via -> turns.add(turn(Value.fields(Map.of("via", Value.of(via))))));
        return dump("(Saved Game ID) A", new String(ValueJson.PLAIN.toBytes(new Value.Items(turns)), UTF_8));
    }

    static String[] times(int count, String text) {
        return Collections.nCopies(count, text).toArray(new String[0]);
    }

    static byte[] export(ForeignSave save, String id, List<String> notes) throws IOException {
        return new SugarCubeExporter()
                .write(save, TestContext.of(id.isEmpty() ? Map.of() : Map.of("id", id)), notes::add);
    }

    static String unpack(byte[] base64) throws IOException {
        return new String(LzDecoder.unpack(LzBits.ofBase64(base64), new TwineBudget(base64)));
    }

    static void assertSurvivesExport(ForeignSave save) throws IOException {
        var notes = new ArrayList<String>();
        assertThat(only(SUGARCUBE, export(save, "", notes))).isEqualTo(save);
        assertThat(notes).isEmpty();
    }

    private static Value turn(Value x) {
        return Value.Fields.EMPTY.with("passage", Value.of("Mill")).with("variables", Value.fields(Map.of("x", x)));
    }
}
