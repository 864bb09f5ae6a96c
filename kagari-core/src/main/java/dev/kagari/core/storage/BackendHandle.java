package dev.kagari.core.storage;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.Codecs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * A backend as core uses it: under its name, with its codecs, and guarded, so that whatever a provider does wrong is an
 * {@link IOException} that shows no secret.
 *
 * @param opener gives the open backend, and is asked at each call so that one which failed to open is tried again
 * @param isSynced whether other devices have copies of what it holds
 */
public record BackendHandle(
        String name,
        Opener opener,
        Codecs codecs,
        Secrets secrets,
        StallDetector watch,
        ConcurrencyLimit lane,
        boolean isSynced) {
    /** Opens a backend, or returns it if it is open. */
    @FunctionalInterface
    public interface Opener {
        Backend open() throws IOException;
    }

    @FunctionalInterface
    private interface Call<T> {
        T on(Backend backend) throws IOException;
    }

    /** The same depot, with calls that are timed apart from all others. */
    public BackendHandle watchedApart() {
        return new BackendHandle(name, opener, codecs, secrets, watch.another(), lane, isSynced);
    }

    public Optional<Stored> read(Key key) throws IOException {
        return call(backend -> backend.read(key));
    }

    public Revision write(Key key, byte[] bytes) throws IOException {
        return call(backend -> backend.write(key, bytes));
    }

    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return call(backend -> backend.write(key, bytes, expected));
    }

    public void delete(Key key) throws IOException {
        call(backend -> {
            backend.delete(key);
            return key;
        });
    }

    public List<Key> list(Key prefix) throws IOException {
        return call(backend -> backend.list(prefix));
    }

    public List<String> clearDebris(Key prefix) throws IOException {
        return call(backend -> backend.clearDebris(prefix));
    }

    /** Throws if the backend cannot be opened. */
    public boolean isDurable() throws IOException {
        return call(Backend::isDurable);
    }

    public boolean writesConditionally() throws IOException {
        return call(Backend::writesConditionally);
    }

    private <T> T call(Call<T> call) throws IOException {
        // A game loop that has been interrupted must still save on its way out, and file channels would refuse.
        boolean interrupted = Thread.interrupted();
        Object token = watch.begin();
        try {
            return requireNonNull(call.on(opener.open()), "it returned null");
        } catch (IOException e) {
            throw secrets.hiddenIn(e);
        } catch (UncheckedIOException e) {
            throw secrets.hiddenIn(requireNonNull(e.getCause()));
        } catch (RuntimeException | LinkageError e) {
            throw secrets.hiddenIn(new IOException("The backend \"" + name + "\" failed: " + e, e));
        } finally {
            watch.end(token);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
