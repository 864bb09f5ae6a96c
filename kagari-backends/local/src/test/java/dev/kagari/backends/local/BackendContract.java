package dev.kagari.backends.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@link Backend}'s documentation promises. */
abstract class BackendContract {
    static final Key SLOTS = new Key("game/slots");
    static final Key QUICK = SLOTS.child("quick");
    static final byte[] OLD = {1, 2, 3};
    static final byte[] NEW = {4, 5};

    Backend backend;

    abstract Backend emptyBackend() throws IOException;

    @BeforeEach
    void open() throws IOException {
        backend = emptyBackend();
    }

    @Test
    void absentKeyReadsListsAndDeletesAsNothing() throws IOException {
        backend.delete(QUICK);
        assertThat(backend.read(QUICK)).isEmpty();
        assertThat(backend.list(SLOTS)).isEmpty();
    }

    @Test
    void readGivesTheBytesAndRevisionOfTheLastWrite() throws IOException {
        Revision first = backend.write(QUICK, OLD);
        Revision second = backend.write(QUICK, NEW);
        Stored stored = backend.read(QUICK).orElseThrow();
        assertThat(stored.bytes()).isEqualTo(NEW);
        assertThat(stored.revision()).isEqualTo(second).isNotEqualTo(first);
    }

    @Test
    void staleWriteConflictsAndChangesNothing() throws IOException {
        Revision stale = backend.write(QUICK, NEW);
        backend.write(QUICK, OLD);
        assertThat(backend.write(QUICK, NEW, stale)).isInstanceOf(WriteResult.Conflict.class);
        assertThat(backend.write(QUICK, NEW, Revision.ABSENT)).isInstanceOf(WriteResult.Conflict.class);
        assertThat(backend.read(QUICK).orElseThrow().bytes()).isEqualTo(OLD);
    }

    @Test
    void listingHoldsOnlyLiveKeysUnderThePrefix() throws IOException {
        Key deep = SLOTS.child("deep").child("0");
        for (Key key : List.of(QUICK, deep, SLOTS.child("deleted"), new Key("game/slots-of-another/0"))) {
            backend.write(key, OLD);
        }
        backend.delete(SLOTS.child("deleted"));
        assertThat(backend.list(SLOTS)).containsExactlyInAnyOrder(QUICK, deep);
    }

    @Test
    void racingConditionalWritesLoseNoIncrement() throws Exception {
        backend.write(QUICK, new byte[] {0});
        Callable<Void> increments = () -> {
            for (int done = 0; done < 25; ) {
                Stored stored = backend.read(QUICK).orElseThrow();
                byte[] raised = {(byte) (stored.bytes()[0] + 1)};
                done += backend.write(QUICK, raised, stored.revision()) instanceof WriteResult.Written ? 1 : 0;
            }
            return null;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<Void> result : threads.invokeAll(Collections.nCopies(4, increments))) {
            result.get();
        }
        threads.shutdown();
        assertThat(backend.read(QUICK).orElseThrow().bytes()).containsExactly(100);
    }
}
