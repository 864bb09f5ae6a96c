package dev.kagari.backends.remote;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes a backend of a {@link RemoteService}: with retries, whole listings, and no write taken for another's. */
public final class RemoteBackend implements Backend {
    /** The largest save. */
    public static final int MAX_VALUE = 128 << 20;

    private static final int MAX_KEYS = 5_000_000;
    /** A listing that brings nothing new for so long goes in circles. */
    private static final int MAX_BARREN_PAGES = 100;

    private final RemoteService service;
    private final ServiceErrors failures;
    private final RetryClock retryClock;
    private final Retries retries;
    private final ConditionalWrites conditionalWrites;
    private final RecentChanges recent;

    public RemoteBackend(RemoteService service, ServiceErrors failures, RetryClock retryClock) {
        this.service = service;
        this.failures = failures;
        this.retryClock = retryClock;
        retries = new Retries(failures, retryClock);
        conditionalWrites = new ConditionalWrites(service);
        recent = new RecentChanges(retryClock);
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return retries.call().run(() -> service.read(key));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        checkSize(bytes);
        Revision revision = retries.call().run(() -> {
            if (service.write(key, bytes, null) instanceof WriteResult.Written written) {
                return written.revision();
            }
            throw RetryableException.contended();
        });
        recent.note(key, true);
        return revision;
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        checkSize(bytes);
        WriteResult result = conditionalWrites.write(retries.call(), key, bytes, expected);
        if (result instanceof WriteResult.Written) {
            recent.note(key, true);
        }
        return result;
    }

    @Override
    public boolean writesConditionally() {
        return service.isAtomic();
    }

    @Override
    public void delete(Key key) throws IOException {
        retries.call().run(() -> {
            service.delete(key);
            return key;
        });
        recent.note(key, false);
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        Retries.Call call = retries.call();
        Set<Key> keys = allPages(call, prefix);
        Map<Key, Boolean> expected = recent.under(prefix);
        service.latelyCreated().stream().filter(key -> key.isUnder(prefix)).forEach(key -> expected.put(key, true));
        for (Map.Entry<Key, Boolean> change : expected.entrySet()) {
            Key key = change.getKey();
            boolean listed = keys.contains(key);
            if (listed == change.getValue()) {
                continue;
            }
            // Either the listing lags, or another device has been at the key since.
            Duration asked = retryClock.elapsed();
            if (call.run(() -> service.has(key)) == listed) {
                recent.forget(key, asked);
            } else if (listed) {
                keys.remove(key);
            } else {
                keys.add(key);
            }
        }
        return List.copyOf(keys);
    }

    @Override
    public void close() {
        service.close();
    }

    private Set<Key> allPages(Retries.Call call, Key prefix) throws IOException {
        var keys = new LinkedHashSet<Key>();
        int barren = 0;
        for (Optional<String> next = Optional.of(""); next.isPresent(); ) {
            String cursor = next.get();
            RemoteService.Page page = call.run(() -> service.list(prefix, cursor));
            boolean grew = keys.addAll(page.keys());
            barren = grew ? 0 : barren + 1;
            if (barren > MAX_BARREN_PAGES || keys.size() > MAX_KEYS) {
                throw new IOException("%s sent a listing with no end, or with more than %s keys. Check what it holds."
                        .formatted(failures.service(), MAX_KEYS));
            }
            next = page.next();
        }
        keys.removeIf(key -> !key.isUnder(prefix));
        return keys;
    }

    private void checkSize(byte[] bytes) throws IOException {
        if (bytes.length > MAX_VALUE) {
            throw failures.tooLarge();
        }
    }
}
