package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that dies or hangs, and comes back. */
class OutageTest extends OnItsOwnDatabase {
    @Test
    void killedServerIsNotAnEmptyStoreAndTheFirstCallAfterItsReturnSucceeds() throws IOException {
        // Were the calls to wait for this, the test would time out.
        Backend backend = open(context.with("timeoutMs", 600000));
        Revision revision = backend.write(KEY, OLD);
        server.kill();
        Backend late = open();
        try {
            String place = "127.0.0.1:" + server.port() + "/" + database;
            assertFails(() -> backend.read(KEY), Kind.UNREACHABLE, place, "the server is running");
            assertFails(() -> backend.list(SLOTS), Kind.UNREACHABLE, place);
            assertFails(() -> backend.write(KEY, NEW, revision), Kind.UNREACHABLE, place);
            assertFails(() -> backend.delete(KEY), Kind.UNREACHABLE, place);
            assertFails(() -> late.read(KEY), Kind.UNREACHABLE, place);
        } finally {
            server.restart();
        }
        assertThat(backend.write(KEY, NEW, revision)).isInstanceOf(WriteResult.Written.class);
        assertThat(bytes(late)).isEqualTo(NEW);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void acknowledgedWriteSurvivesAKillWhereCommitsDoNotWaitForTheDisk(boolean hosted) throws IOException {
        sql("ALTER DATABASE " + database + " SET synchronous_commit = off");
        Backend backend = open(hosted ? hosting(plainSource()) : context);
        backend.write(KEY, OLD);
        sql("CHECKPOINT");
        backend.write(KEY, NEW);
        server.restart();
        assertThat(bytes(backend)).isEqualTo(NEW);
    }

    @Test
    void frozenServerFailsEveryKindOfCallInTime() throws Exception {
        TestContext hasty = context.with("timeoutMs", 1000);
        Backend reader = open(hasty);
        Backend writer = open(hasty);
        Backend hosted = open(hosting(plainSource()).with("timeoutMs", 1000));
        Backend unconnected = open(hasty);
        open().write(KEY, OLD);
        assertThat(List.of(bytes(reader), bytes(writer))).containsOnly(OLD);
        server.freeze();
        try {
            Stream.<Callable<Object>>of(
                            () -> reader.read(KEY),
                            () -> reader.list(SLOTS),
                            () -> writer.write(SLOTS.child("large"), new byte[5 << 20]),
                            () -> hosted.read(KEY),
                            () -> unconnected.read(KEY))
                    .map(call -> CompletableFuture.runAsync(
                            () -> assertFails(call::call, Kind.UNREACHABLE, "Check the connection"),
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            server.thaw();
        }
        for (Backend backend : List.of(reader, writer, hosted, unconnected)) {
            assertThat(bytes(backend)).isEqualTo(OLD);
        }
    }

    @Test
    void sessionsThatTheServerEndsAreReplacedUnnoticed() throws IOException {
        Backend backend = open();
        Revision revision = backend.write(KEY, OLD);
        assertThat(sql("SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND application_name = 'Kagari'"))
                .startsWith("t");
        assertThat(backend.write(KEY, NEW, revision)).isInstanceOf(WriteResult.Written.class);
    }

    @Test
    void closedBackendMakesNoNewConnection() throws IOException {
        Backend backend = open();
        backend.write(KEY, OLD);
        backend.close();
        assertThatThrownBy(() -> backend.read(KEY))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("closed");
    }
}
