package dev.kagari.core.util;

import dev.kagari.api.story.Story;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** SHA-256 in hexadecimal. Stored keys depend on its exact values. */
public final class Sha256 {
    private Sha256() {}

    public static String of(byte[] bytes) {
        return Story.hashOf(bytes);
    }

    /** Of the UTF-16 units as they are, since a charset would give all lone surrogates the same bytes. */
    public static String of(String text) {
        ByteBuffer units = ByteBuffer.allocate(Character.BYTES * text.length()).order(ByteOrder.LITTLE_ENDIAN);
        units.asCharBuffer().put(text);
        return of(units.array());
    }
}
