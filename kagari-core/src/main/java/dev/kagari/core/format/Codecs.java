package dev.kagari.core.format;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Divergence;
import dev.kagari.api.storage.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A store's codecs. Each puts what it makes in a frame that names it, so a file says how to read it, and a checksum tells
 * damage from a wrong key.
 *
 * @param applied those that bytes go through, in order
 * @param spare finds one that the wiring does not use but that can be made without settings
 */
public record Codecs(List<Named> applied, Function<String, Optional<Codec>> spare) {
    private static final String NAME = "CODE";
    private static final String DATA = "DATA";
    public static final int MOST = 8;

    /** A codec under its provider's name. */
    public record Named(String name, Codec codec) {}

    /** Those that an exported file must go through as well. */
    public Codecs required() {
        return new Codecs(
                applied.stream().filter(named -> named.codec().isRequired()).collect(toImmutableList()), spare);
    }

    public byte[] seal(byte[] plain) throws IOException {
        byte[] bytes = plain;
        for (Named named : applied) {
            try {
                bytes = new Frame(2)
                        .with(NAME, named.name().getBytes(UTF_8))
                        .with(DATA, named.codec().encode(bytes))
                        .toBytes();
            } catch (IOException e) {
                throw e;
            } catch (Throwable e) {
                throw new IOException("The codec " + named.name() + " failed: " + e, e);
            }
        }
        return bytes;
    }

    public byte[] open(byte[] stored) throws UnreadableException {
        var missing = new ArrayList<>(required().applied());
        byte[] bytes = stored;
        for (int layer = 0; Frame.beginsWith(bytes, NAME); layer++) {
            if (layer == MOST) {
                throw UnreadableException.tooLarge("it went through more than " + MOST + " codecs");
            }
            Frame frame = Frame.parse(bytes);
            String name = new String(frame.bytes(NAME), UTF_8);
            bytes = decode(name, frame.bytes(DATA));
            missing.removeIf(named -> named.name().equals(name));
        }
        if (!missing.isEmpty()) {
            // Damage is damage, signed or not.
            Frame.parse(bytes);
            throw unsigned();
        }
        return bytes;
    }

    /** Refuses what comes from outside if the wiring takes only what it has signed. */
    public void requireNone() throws UnreadableException {
        if (!required().applied().isEmpty()) {
            throw unsigned();
        }
    }

    private static UnreadableException unsigned() {
        return new UnreadableException(
                Divergence.Unreadable.Reason.WRONG_KEY,
                "it is not signed, and this wiring takes only signed saves unless its codec is told to accept others");
    }

    private byte[] decode(String name, byte[] coded) throws UnreadableException {
        Optional<Codec> codec = applied.stream()
                .filter(named -> named.name().equals(name))
                .map(Named::codec)
                .findFirst()
                .or(() -> spare.apply(name));
        if (codec.isEmpty()) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.WRONG_KEY,
                    String.format("it needs the codec \"%.40s\", which this wiring lacks", name));
        }
        try {
            return codec.get().decode(coded);
        } catch (Codec.WrongKeyException e) {
            throw new UnreadableException(Divergence.Unreadable.Reason.WRONG_KEY, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw UnreadableException.of(e);
        } catch (OutOfMemoryError e) {
            throw UnreadableException.outOfMemory();
        } catch (Throwable e) {
            throw UnreadableException.damaged("the codec " + name + " failed on it: " + e);
        }
    }
}
