package dev.kagari.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.kagari.api.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses JSON only after weighing it, since two characters of it can take forty bytes as a value. */
public final class UntrustedJson {
    /** The parser needs several copies of a text at once, each in one piece of the heap. */
    private static final int LONGEST_TEXT = 20 << 20;

    private static final int LONGEST_NAME = 1 << 20;
    private static final JsonFactory WEIGHING = withLongestText(LONGEST_TEXT);
    private static final JsonFactory GLANCING = withLongestText(LONGEST_NAME);

    // As many scalars and shapes as ValueReader shares.
    private static final int REMEMBERED = 1024;
    private static final int LONGEST_REMEMBERED = 256;

    // Bytes of heap, with compressed references.
    private static final int REFERENCE = 4;
    private static final int NUMBER = 24;
    private static final int LIST = 48;
    private static final int OBJECT = 80;
    private static final int TEXT = 60;
    private static final int NAME = 64;
    private static final int ITEM_WHILE_BUILDING = 12;
    private static final int FIELD_WHILE_BUILDING = 64;
    private static final int CHAR_WHILE_BUILDING = 4;

    private final JsonParser in;
    private final long textBytes;
    private final HeapBudget budget;
    private final @Nullable Object[] scalars = new Object[REMEMBERED];
    private final Set<Long> shapes = new HashSet<>();
    private long lasting;
    private long passing;

    private UntrustedJson(JsonParser in, long textBytes, HeapBudget budget) {
        this.in = in;
        this.textBytes = textBytes;
        this.budget = budget;
    }

    /** Reads a UTF-8 file. */
    public static Value parse(byte[] file, HeapBudget budget) throws IOException {
        try {
            return parse(() -> new InputStreamReader(afterMark(file), UTF_8.newDecoder()), 0, budget);
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 text", e);
        }
    }

    /** Reads a text that itself takes so many bytes, which are free again afterwards. */
    public static Value parse(Supplier<Reader> text, long textBytes, HeapBudget budget) throws IOException {
        try (JsonParser in = WEIGHING.createParser(new SurrogateUnescaper(text.get()))) {
            var scale = new UntrustedJson(in, textBytes, budget);
            scale.weigh(in.nextToken(), 0);
            budget.checkRoom(scale.lasting + scale.passing + textBytes);
            budget.hold(scale.lasting);
        } catch (StreamConstraintsException e) {
            throw new Limits.Exceeded(String.format(
                    "it has a text of more than %s MiB, a name of more than %s MiB or a number of more than %s digits",
                    (2 * LONGEST_TEXT) >> 20, (2 * LONGEST_NAME) >> 20, Limits.DIGITS));
        } catch (JsonProcessingException e) {
            throw ValueReader.explain(e);
        }
        return ValueJson.PLAIN.parse(text.get());
    }

    /** A parser for a look at a file's keys, which holds nothing large and minds no bad bytes. */
    public static JsonParser peek(byte[] file) throws IOException {
        return GLANCING.createParser(new SurrogateUnescaper(new InputStreamReader(afterMark(file), UTF_8)));
    }

    /** The length of the file's byte order mark, or 0. */
    public static int markLength(byte[] file) {
        return file.length >= 3 && file[0] == (byte) 0xEF && file[1] == (byte) 0xBB && file[2] == (byte) 0xBF ? 3 : 0;
    }

    private static ByteArrayInputStream afterMark(byte[] file) {
        return new ByteArrayInputStream(file, markLength(file), file.length - markLength(file));
    }

    private static JsonFactory withLongestText(int chars) {
        StreamReadConstraints usual = ValueJson.factory().streamReadConstraints();
        return ValueJson.factory()
                .rebuild()
                .streamReadConstraints(usual.rebuild()
                        .maxStringLength(chars)
                        .maxNameLength(LONGEST_NAME)
                        .build())
                .build();
    }

    private void weigh(@Nullable JsonToken token, int depth) throws IOException {
        Limits.checkDepth(depth);
        lasting += REFERENCE;
        if (token == JsonToken.START_ARRAY) {
            lasting += LIST;
            long count = 0;
            while (in.nextToken() != JsonToken.END_ARRAY) {
                needForAWhile(++count * ITEM_WHILE_BUILDING);
                weigh(in.currentToken(), depth + 1);
            }
        } else if (token == JsonToken.START_OBJECT) {
            weighObject(depth);
        } else if (token == JsonToken.VALUE_STRING) {
            needForAWhile((long) in.getTextLength() * CHAR_WHILE_BUILDING);
            // The text itself is not counted yet, and may take two bytes a character.
            budget.checkRoom(lasting + passing + textBytes + 2L * in.getTextLength());
            String text = in.getText();
            lasting += text.length() <= LONGEST_REMEMBERED && isShared(text) ? 0 : TEXT + bytesOf(text);
        } else if (token == JsonToken.VALUE_NUMBER_INT && in.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            lasting += OBJECT + in.getTextLength();
        } else if (token == JsonToken.VALUE_NUMBER_INT) {
            lasting += isShared(in.getLongValue()) ? 0 : NUMBER;
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            lasting += NUMBER;
        }
    }

    private void weighObject(int depth) throws IOException {
        long shape = 0;
        long names = 0;
        long count = 0;
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            for (int i = 0; i <= name.length(); i++) {
                shape = Long.rotateLeft((shape + (i < name.length() ? name.charAt(i) : -1)) * 0x9E3779B97F4A7C15L, 29);
            }
            names += NAME + bytesOf(name);
            needForAWhile(names + ++count * FIELD_WHILE_BUILDING);
            weigh(in.nextToken(), depth + 1);
        }
        lasting += OBJECT;
        if (!shapes.contains(shape)) {
            if (shapes.size() == REMEMBERED) {
                shapes.clear();
            }
            shapes.add(shape);
            lasting += names;
            // The names now count as lasting.
            passing = Math.max(count * FIELD_WHILE_BUILDING, passing - names);
        }
    }

    private void needForAWhile(long bytes) throws Limits.Exceeded {
        passing = Math.max(passing, bytes);
        budget.checkRoom(lasting + passing + textBytes);
    }

    private boolean isShared(Object scalar) {
        int slot = scalar.hashCode() & (REMEMBERED - 1);
        boolean known = scalar.equals(scalars[slot]);
        scalars[slot] = scalar;
        return known;
    }

    private static long bytesOf(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return 2L * text.length();
            }
        }
        return text.length();
    }
}
