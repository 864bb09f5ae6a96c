package dev.kagari.backends.remote;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Conditional writes that know their own work. One whose reply was lost may have landed, and would then conflict with
 * itself, whether it is repeated here or by the caller. Thread-safe.
 */
final class ConditionalWrites {
    private static final int MOST_DOUBTS = 1024;

    /** A write that failed, and may have landed all the same. */
    private record Doubt(Key key, Revision expected, String digest) {}

    private final RemoteService service;
    private final Set<Doubt> doubts = new LinkedHashSet<>();

    ConditionalWrites(RemoteService service) {
        this.service = service;
    }

    WriteResult write(Retries.Call call, Key key, byte[] bytes, Revision expected) throws IOException {
        var write = new OneWrite(key, bytes, expected);
        try {
            return call.run(write::attempt);
        } catch (IOException e) {
            if (write.inDoubt) {
                remember(write.asDoubt());
            }
            throw e;
        }
    }

    private synchronized void remember(Doubt doubt) {
        doubts.add(doubt);
        if (doubts.size() > MOST_DOUBTS) {
            doubts.remove(doubts.iterator().next());
        }
    }

    private synchronized boolean hasDoubtsAbout(Key key) {
        return doubts.stream().anyMatch(doubt -> doubt.key().equals(key));
    }

    private synchronized boolean takeUp(Doubt doubt) {
        return doubts.remove(doubt);
    }

    private final class OneWrite {
        private final Key key;
        private final byte[] bytes;
        private final Revision expected;
        private boolean inDoubt;

        OneWrite(Key key, byte[] bytes, Revision expected) {
            this.key = key;
            this.bytes = bytes;
            this.expected = expected;
            inDoubt = hasDoubtsAbout(key) && takeUp(asDoubt());
        }

        WriteResult attempt() throws IOException {
            // Looking first also finds the conflict of a server that hangs up on a large write which it refuses.
            Optional<WriteResult> known = inDoubt ? lookBack() : Optional.empty();
            if (known.isPresent()) {
                return known.get();
            }
            WriteResult result = send();
            // The earlier attempt can land between the look and this one.
            return inDoubt && result instanceof WriteResult.Conflict
                    ? lookBack()
                            .orElseThrow(
                                    () -> RetryableException.unanswered("it does not yet show whether a write landed"))
                    : result;
        }

        Doubt asDoubt() {
            return new Doubt(key, expected, Digests.sha256(bytes));
        }

        private WriteResult send() throws IOException {
            try {
                return service.write(key, bytes, expected);
            } catch (RetryableException retryable) {
                inDoubt |= retryable.mayHaveLanded();
                throw retryable;
            } catch (InterruptedIOException e) {
                inDoubt = true;
                throw e;
            }
        }

        /** How the write has ended, or nothing if the key is still as it was expected to be. */
        private Optional<WriteResult> lookBack() throws IOException {
            Optional<Stored> stored = service.read(key);
            Revision current = stored.map(Stored::revision).orElse(Revision.ABSENT);
            if (stored.isPresent() && Arrays.equals(stored.get().bytes(), bytes)) {
                return Optional.of(new WriteResult.Written(current));
            }
            return current.equals(expected) ? Optional.empty() : Optional.of(new WriteResult.Conflict());
        }
    }
}
