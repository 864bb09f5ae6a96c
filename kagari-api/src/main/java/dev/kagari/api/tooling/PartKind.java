package dev.kagari.api.tooling;

import dev.kagari.api.state.HistoryProvider;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.storage.TransformProvider;
import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.util.List;

/**
 * One kind of part that a wiring can name.
 *
 * @param name as {@code kagari providers} shows it
 */
public record PartKind<P extends Provider, T>(
        String name, Class<P> providerType, Class<T> type, Factory<P, T> factory) {
    public static final PartKind<BackendProvider, Backend> BACKEND =
            new PartKind<>("backend", BackendProvider.class, Backend.class, BackendProvider::open);
    public static final PartKind<CodecProvider, Codec> CODEC =
            new PartKind<>("codec", CodecProvider.class, Codec.class, CodecProvider::create);
    public static final PartKind<TimingProvider, Timing> TIMING =
            new PartKind<>("timing", TimingProvider.class, Timing.class, TimingProvider::create);
    public static final PartKind<TransformProvider, Transform> TRANSFORM =
            new PartKind<>("transform", TransformProvider.class, Transform.class, TransformProvider::create);
    public static final PartKind<HistoryProvider, HistoryStrategy> HISTORY =
            new PartKind<>("history", HistoryProvider.class, HistoryStrategy.class, HistoryProvider::create);
    public static final List<PartKind<?, ?>> ALL = List.of(BACKEND, CODEC, TIMING, TRANSFORM, HISTORY);

    /** Has a provider make its part. */
    @FunctionalInterface
    public interface Factory<P, T> {
        T create(P provider, Provider.Context context) throws IOException;
    }
}
