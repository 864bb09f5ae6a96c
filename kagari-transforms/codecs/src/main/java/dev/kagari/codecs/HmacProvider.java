package dev.kagari.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** {@code hmac}: an HMAC-SHA256 of the bytes, and then the bytes. */
public final class HmacProvider implements CodecProvider {
    private static final Setting<String> KEY = Setting.secret("key", "The key, such as 32 random letters.");
    private static final Setting<String> OLD_KEY =
            Setting.secret("oldKey", "An earlier key whose saves still load.").orElse("");
    private static final Setting<Boolean> ACCEPT_UNSIGNED = Setting.flag(
            "acceptUnsigned", "Whether saves with no signature load, such as those from before signing began.");

    @Override
    public String name() {
        return "hmac";
    }

    @Override
    public String description() {
        return "Signs what is stored, so that an edited save is refused. It hides nothing.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(KEY, OLD_KEY, ACCEPT_UNSIGNED);
    }

    @Override
    public Codec create(Context context) {
        List<SecretKeySpec> keys = Stream.of(context.get(KEY), context.get(OLD_KEY))
                .filter(key -> !key.isEmpty())
                .map(key -> new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"))
                .collect(toList());
        return new Signer(keys, !context.get(ACCEPT_UNSIGNED));
    }

    private static final class Signer implements Codec {
        private static final int LENGTH = 32;

        private final List<SecretKeySpec> keys;
        private final boolean required;

        Signer(List<SecretKeySpec> keys, boolean required) {
            this.keys = keys;
            this.required = required;
        }

        @Override
        public byte[] encode(byte[] plain) throws IOException {
            return ByteBuffer.allocate(LENGTH + plain.length)
                    .put(signature(keys.get(0), plain))
                    .put(plain)
                    .array();
        }

        @Override
        public byte[] decode(byte[] coded) throws IOException {
            if (coded.length < LENGTH) {
                throw new IOException("its signature is cut short");
            }
            byte[] plain = Arrays.copyOfRange(coded, LENGTH, coded.length);
            for (SecretKeySpec key : keys) {
                if (MessageDigest.isEqual(signature(key, plain), Arrays.copyOf(coded, LENGTH))) {
                    return plain;
                }
            }
            throw new WrongKeyException("it was signed with another key, or edited");
        }

        @Override
        public boolean isRequired() {
            return required;
        }

        private static byte[] signature(SecretKeySpec key, byte[] bytes) throws IOException {
            try {
                Mac mac = Mac.getInstance(key.getAlgorithm());
                mac.init(key);
                return mac.doFinal(bytes);
            } catch (GeneralSecurityException e) {
                throw new IOException("This Java cannot sign with " + key.getAlgorithm() + ".", e);
            }
        }
    }
}
