package dev.kagari.importers.flash;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.backport.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Big-endian numbers and UTF-8 texts. No declared length is believed beyond the end of the file. */
final class AmfInput {
    private static final int TEXT_BYTES = 56;
    private static final int REMEMBERED_NAMES = 1024;

    private final ByteBuffer bytes;
    private final AmfBudget budget;
    private final Map<ByteBuffer, String> names = new HashMap<>();

    AmfInput(byte[] file, AmfBudget budget) {
        this.bytes = ByteBuffer.wrap(file);
        this.budget = budget;
    }

    int remaining() {
        return bytes.remaining();
    }

    int u8() throws IOException {
        return need(1).get() & 0xFF;
    }

    int u16() throws IOException {
        return need(2).getShort() & 0xFFFF;
    }

    long u32() throws IOException {
        return Integer.toUnsignedLong(i32());
    }

    int i32() throws IOException {
        return need(4).getInt();
    }

    double f64() throws IOException {
        return need(8).getDouble();
    }

    /** AMF3's integer: up to three bytes of seven bits, then one of eight. */
    int u29() throws IOException {
        int number = 0;
        for (int i = 0; i < 3; i++) {
            int next = u8();
            number = (number << 7) | (next & 0x7F);
            if (next < 0x80) {
                return number;
            }
        }
        return (number << 8) | u8();
    }

    /** Takes the next byte if it is this one. */
    boolean takes(int expected) throws IOException {
        boolean found = need(1).get(bytes.position()) == expected;
        skip(found ? 1 : 0);
        return found;
    }

    void skip(int count) throws IOException {
        Bytes.moveTo(need(count), bytes.position() + count);
    }

    /** Checks a declared count of things that each take at least a byte. */
    int count(long declared) throws IOException {
        if (declared > remaining()) {
            throw damaged("a length of " + declared + " runs past the end of the file");
        }
        return (int) declared;
    }

    /** A text, or an opaque value if it is not UTF-8, as when a game used the system's code page. */
    Value text(long length) throws IOException {
        int size = count(length);
        budget.checkRoom(4L * size);
        int start = bytes.position();
        String text = new String(bytes.array(), start, size, UTF_8);
        if (text.indexOf('\uFFFD') >= 0 && !isUtf8(Bytes.slice(bytes, start, size))) {
            budget.hold(FlashOpaques.BYTES);
            return FlashOpaques.of("text", "base64", base64(size));
        }
        skip(size);
        budget.unpack(2L * text.length());
        budget.hold(TEXT_BYTES + (text.length() == size ? size : 2L * text.length()));
        return Value.of(text);
    }

    /** A name that is held once however often it is spelled out, as those of like objects are in AMF0. */
    String sharedName(int length) throws IOException {
        ByteBuffer spelling = Bytes.slice(bytes, bytes.position(), count(length));
        String known = names.get(spelling);
        if (known != null) {
            skip(length);
            budget.unpack(2L * known.length());
            return known;
        }
        String name = name(text(length));
        if (names.size() == REMEMBERED_NAMES) {
            names.clear();
        }
        names.put(spelling, name);
        return name;
    }

    String name(Value text) throws IOException {
        if (text instanceof Value.Text name) {
            return name.value();
        }
        throw damaged("a name is not UTF-8");
    }

    Value base64(long length) throws IOException {
        int size = count(length);
        long chars = (size + 2L) / 3 * 4;
        budget.unpack(2 * chars);
        budget.hold(TEXT_BYTES + chars);
        ByteBuffer encoded = Base64.getEncoder().encode(Bytes.slice(bytes, bytes.position(), size));
        skip(size);
        return Value.of(new String(encoded.array(), encoded.arrayOffset(), encoded.limit(), US_ASCII));
    }

    IOException damaged(String what) {
        return new IOException(what + " at byte " + bytes.position());
    }

    private ByteBuffer need(int count) throws IOException {
        if (bytes.remaining() < count) {
            throw damaged("it ends in the middle of a value");
        }
        return bytes;
    }

    private static boolean isUtf8(ByteBuffer text) {
        try {
            UTF_8.newDecoder().decode(text);
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
