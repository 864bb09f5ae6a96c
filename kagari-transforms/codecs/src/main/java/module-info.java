import org.jspecify.annotations.NullMarked;

/**
 * The {@code gzip} and {@code hmac} codecs.
 *
 * @provides dev.kagari.api.storage.CodecProvider
 */
@NullMarked
module dev.kagari.codecs {
    requires dev.kagari.api;
    requires dev.kagari.json;

    provides dev.kagari.api.storage.CodecProvider with
            dev.kagari.codecs.GzipProvider,
            dev.kagari.codecs.HmacProvider;
}
