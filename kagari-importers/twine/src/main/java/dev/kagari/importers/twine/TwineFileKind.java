package dev.kagari.importers.twine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.json.UntrustedJson;
import java.io.IOException;

/** What kind of Twine file some bytes are meant as. One verdict serves both importers, so they never both claim it. */
enum TwineFileKind {
    /** A disk save, a text or a bundle. */
    SUGARCUBE_BASE64,
    /** The same, unpacked. */
    SUGARCUBE_JSON,
    SUGARCUBE_STORAGE,
    HARLOWE_STORAGE,
    /** One value copied out of the storage. */
    HARLOWE_TURNS,
    OTHER;

    /** What lz-string makes of a brace and a quote. */
    private static final String PACKED_OBJECT = "N4I";

    static TwineFileKind of(byte[] file) {
        if (isPackedObject(file)) {
            return SUGARCUBE_BASE64;
        }
        TwineFileKind layout = OTHER;
        try (JsonParser in = UntrustedJson.peek(file)) {
            if (in.nextToken() == JsonToken.START_ARRAY) {
                boolean turn = in.nextToken() == JsonToken.START_OBJECT && "passage".equals(in.nextFieldName());
                return turn ? HARLOWE_TURNS : OTHER;
            }
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                // Before the value, which may be where the file was cut.
                layout = layout == OTHER ? ofStorageKey(key) : layout;
                JsonToken value = in.nextToken();
                if (value == JsonToken.START_OBJECT && (key.equals("meta") || key.equals("game"))) {
                    return OTHER; // NarraLeaf's, whatever else it has.
                }
                boolean state = key.equals("state") && value == JsonToken.START_OBJECT;
                boolean bundle = (key.equals("auto") || key.equals("slot")) && value == JsonToken.START_ARRAY;
                layout = layout == OTHER && (state || bundle) ? SUGARCUBE_JSON : layout;
                in.skipChildren();
            }
            return layout;
        } catch (IOException damaged) {
            return layout;
        }
    }

    static TwineFileKind ofStorageKey(String key) {
        if (key.startsWith(HarloweImporter.KEY_START)) {
            return HARLOWE_STORAGE;
        }
        return SugarCubeStorage.holdsSaves(key) ? SUGARCUBE_STORAGE : OTHER;
    }

    private static boolean isPackedObject(byte[] file) {
        int matched = 0;
        for (int i = UntrustedJson.markLength(file); i < file.length && matched < PACKED_OBJECT.length(); i++) {
            if (file[i] == PACKED_OBJECT.charAt(matched)) {
                matched++;
            } else if (!Character.isWhitespace(file[i])) {
                return false;
            }
        }
        return matched == PACKED_OBJECT.length();
    }
}
