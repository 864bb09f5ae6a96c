package dev.kagari.api.storage;

import java.io.IOException;

/**
 * Maps bytes to bytes and loses nothing. Thread-safe. Kagari records the codec's name beside the result and puts a
 * checksum around both, so {@link #decode} is never given bytes that were damaged by accident.
 */
public interface Codec {
    byte[] encode(byte[] plain) throws IOException;

    /** Undoes {@link #encode}. The bytes are untrusted: throw on nonsense, and before using unbounded memory. */
    byte[] decode(byte[] coded) throws IOException;

    /** Whether bytes that did not go through this codec are refused. Exported files then go through it too. */
    default boolean isRequired() {
        return false;
    }

    /** The bytes were made with another key. They are kept, and the player is told. */
    final class WrongKeyException extends IOException {
        private static final long serialVersionUID = 1L;

        public WrongKeyException(String message) {
            super(message);
        }
    }
}
