package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a game's saves from one store to another, several players at a time. */
public record CopyRun(BackendHandle from, BackendHandle to, Key targetGame) {
    private static final int THREADS = 8;

    /** Copies what lies under the prefix, which is a game's or one of its players'. */
    public CopyReport run(Key prefix, Consumer<CopyReport> progress) throws IOException {
        var byPlayer = new LinkedHashMap<PlayerKeys, List<Key>>();
        for (Key key : from.list(prefix)) {
            PlayerKeys.holding(key)
                    .filter(player -> !key.isUnder(player.synced()))
                    .ifPresent(player -> byPlayer.computeIfAbsent(player, same -> new ArrayList<>())
                            .add(key));
        }
        var tally =
                new CopyTally(byPlayer.values().stream().mapToInt(List::size).sum(), progress);
        var players = new ConcurrentLinkedQueue<>(byPlayer.entrySet());
        var failure = new AtomicReference<@Nullable IOException>();
        Runnable work = () -> {
            for (var player = players.poll(); player != null && failure.get() == null; player = players.poll()) {
                PlayerKeys source = player.getKey();
                var target = new PlayerKeys(targetGame.child(source.prefix().name()));
                try {
                    new Copier(from, source, to, target, tally).copy(player.getValue());
                } catch (IOException e) {
                    failure.compareAndSet(null, e);
                }
            }
        };
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(work, task -> new Thread(task, "kagari-copy").start()))
                        .limit(THREADS)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        CopyReport report = tally.report();
        IOException failed = failure.get();
        if (failed != null) {
            throw new IOException(
                    "The copy stopped after %s of %s. %s Run it again to go on from there."
                            .formatted(report.done(), report.total(), failed.getMessage()),
                    failed);
        }
        return report;
    }
}
