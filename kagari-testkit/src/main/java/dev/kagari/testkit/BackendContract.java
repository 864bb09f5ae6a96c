package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@link Backend} promises. Each test keeps to a prefix of its own, so the store need not be empty. */
@SuppressWarnings("NullAway.Init") // JUnit opens the backend first.
public abstract class BackendContract {
    private static final byte[] OLD = {1, 2, 3};
    private static final byte[] NEW = {4, 5};
    private static final int RACERS = 4;
    private static final int ROUNDS = 25;

    private final Key root = new Key("contract-" + UUID.randomUUID());
    private final Key slots = root.child("a_b");
    private final Key quick = slots.child("quick.save");
    private Path folder;
    private Backend backend;

    protected BackendContract() {}

    /** Opens the backend. Given the same folder again, it must open the same store. */
    protected abstract Backend open(Path dataFolder) throws IOException;

    @BeforeEach
    final void openBackend(@TempDir Path temporary) throws IOException {
        folder = temporary.resolve("Zoë's saves");
        backend = open(folder);
    }

    @AfterEach
    final void closeBackend() throws IOException {
        try (Backend closing = backend) {
            for (Key key : closing.list(root)) {
                closing.delete(key);
            }
        }
    }

    @Test
    final void absentKeyReadsListsAndDeletesAsNothing() throws IOException {
        backend.delete(quick);
        assertEquals(Optional.empty(), backend.read(quick));
        assertEquals(List.of(), backend.list(slots));
    }

    @Test
    final void readGivesTheBytesAndRevisionOfTheLastWrite() throws IOException {
        Revision first = backend.write(quick, OLD);
        Revision second = backend.write(quick, NEW);
        assertArrayEquals(NEW, bytes());
        assertEquals(second, backend.read(quick).orElseThrow().revision());
        assertEquals(3, Stream.of(first, second, Revision.ABSENT).distinct().count(), "revisions must differ");
    }

    @Test
    final void emptyAndLargeValuesComeBackWhole() throws IOException {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        for (byte[] value : List.of(large, new byte[0])) {
            backend.write(quick, value);
            assertArrayEquals(value, bytes());
        }
    }

    @Test
    final void arraysAreNotSharedWithTheCaller() throws IOException {
        byte[] mine = OLD.clone();
        backend.write(quick, mine);
        mine[0] = 9;
        bytes()[1] = 9;
        assertArrayEquals(OLD, bytes());
    }

    @Test
    final void writeAtTheCurrentRevisionSucceeds() throws IOException {
        var created = assertInstanceOf(WriteResult.Written.class, backend.write(quick, OLD, Revision.ABSENT));
        var replaced = assertInstanceOf(WriteResult.Written.class, backend.write(quick, NEW, created.revision()));
        assertArrayEquals(NEW, bytes());
        assertEquals(replaced.revision(), backend.read(quick).orElseThrow().revision());
    }

    @Test
    final void staleWriteConflictsAndChangesNothing() throws IOException {
        Revision stale = backend.write(quick, NEW);
        backend.write(quick, OLD);
        assertInstanceOf(WriteResult.Conflict.class, backend.write(quick, NEW, stale));
        assertInstanceOf(WriteResult.Conflict.class, backend.write(quick, NEW, Revision.ABSENT));
        assertArrayEquals(OLD, bytes());
    }

    @Test
    final void revisionFromBeforeADeleteIsStale() throws IOException {
        Revision stale = backend.write(quick, NEW);
        backend.delete(quick);
        assertInstanceOf(WriteResult.Conflict.class, backend.write(quick, NEW, stale));
        assertInstanceOf(WriteResult.Written.class, backend.write(quick, OLD, Revision.ABSENT));
        assertInstanceOf(WriteResult.Conflict.class, backend.write(quick, NEW, stale));
    }

    @Test
    final void listingHoldsOnlyLiveKeysUnderThePrefix() throws IOException {
        Key deep = slots.child("deep").child("x".repeat(128));
        Key deleted = slots.child("deleted");
        for (Key key : List.of(quick, deep, deleted, root.child("a_b-2/0"), root.child("axb/0"), root.child("a_b0"))) {
            backend.write(key, OLD);
        }
        backend.delete(deleted);
        assertEquals(
                List.of(deep, quick),
                backend.list(slots).stream()
                        .sorted(Comparator.comparing(Key::path))
                        .toList());
    }

    @Test
    final void racingWritesNeverMix() throws Exception {
        var fills = new AtomicInteger();
        race(() -> {
            for (int round = 0; round < ROUNDS / RACERS; round++) {
                byte[] value = new byte[50_000];
                Arrays.fill(value, (byte) fills.incrementAndGet());
                backend.write(quick, value);
                byte[] read = bytes();
                Arrays.fill(value, read[0]);
                assertArrayEquals(value, read, "a read saw part of a write");
            }
            return quick;
        });
    }

    @Test
    final void racingConditionalWritesLoseNoIncrement() throws Exception {
        Assumptions.assumeTrue(backend.writesConditionally(), "The backend says that its check is not atomic.");
        backend.write(quick, new byte[] {0});
        race(() -> {
            for (int done = 0, tries = 0; done < ROUNDS; tries++) {
                assertTrue(tries < 1000 * ROUNDS, "conditional writes never succeed");
                Stored stored = backend.read(quick).orElseThrow();
                byte[] raised = {(byte) (stored.bytes()[0] + 1)};
                done += backend.write(quick, raised, stored.revision()) instanceof WriteResult.Written ? 1 : 0;
            }
            return quick;
        });
        assertArrayEquals(new byte[] {RACERS * ROUNDS}, bytes());
    }

    @Test
    final void durableValuesAndDeletesOutliveTheBackend() throws IOException {
        Assumptions.assumeTrue(backend.isDurable(), "The backend says that it is not durable.");
        backend.write(quick, OLD);
        backend.write(slots.child("deleted"), OLD);
        backend.delete(slots.child("deleted"));
        backend.close();
        backend = open(folder);
        assertEquals(List.of(quick), backend.list(slots));
        assertArrayEquals(OLD, bytes());
    }

    private byte[] bytes() throws IOException {
        return backend.read(quick).orElseThrow().bytes();
    }

    private static void race(Callable<Key> racer) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(RACERS);
        try {
            for (Future<Key> result : threads.invokeAll(Collections.nCopies(RACERS, racer))) {
                result.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
