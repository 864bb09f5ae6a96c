package dev.kagari.importers.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code json}: an object whose keys become the variables. */
public final class JsonImporter implements Importer {
    private static final int LOOKED_AT = 4096;
    private static final Pattern OPENING = Pattern.compile("(?://[^\\n]*+\\s*+|(?s:/\\*.*?\\*/)\\s*+){0,100}+\\{");

    @Override
    public String name() {
        return "json";
    }

    @Override
    public String description() {
        return "Reads a JSON object, or libGDX's unquoted kind. Its keys become the variables.";
    }

    @Override
    public boolean isGeneric() {
        return true;
    }

    @Override
    public boolean recognises(byte[] file) {
        return OPENING.matcher(beginning(file)).lookingAt();
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        String json;
        try {
            json = withoutByteOrderMark(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(file)).toString());
        } catch (CharacterCodingException e) {
            throw new IOException("it is not text in UTF-8; save it as that", e);
        }
        return asSave(name(), new GdxJson(json).parse().values(), List.of());
    }

    static String beginning(byte[] file) {
        return withoutByteOrderMark(new String(file, 0, Math.min(file.length, LOOKED_AT), UTF_8))
                .stripLeading();
    }

    static List<Found> asSave(String format, Map<String, Value> variables, List<String> notes) {
        return List.of(new Found(
                "",
                new ForeignSave("", null, List.of(Moment.of("", variables)), 0, List.of(), format, Value.Fields.EMPTY),
                notes));
    }

    private static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
