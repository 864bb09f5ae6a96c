package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A network that loses a reply, or delivers a statement long after its caller has moved on. */
class LostMessageTest extends OnItsOwnDatabase {
    private Relay relay;
    private Backend backend;
    private Backend other;

    @BeforeEach
    void connectThroughARelay() throws IOException {
        relay = new Relay(server.port());
        backend = open(context.with("url", relay.url(database)));
        other = open();
    }

    @AfterEach
    void closeRelay() throws IOException {
        relay.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void conditionalWriteThatLandedIsNoConflict(boolean replaces) throws IOException {
        Revision expected = replaces ? other.write(KEY, OLD) : Revision.ABSENT;
        Future<Void> lost = relay.loseTheReplyTo(KEY.path(), () -> {});
        WriteResult result = backend.write(KEY, NEW, expected);
        assertThat(lost).isDone();
        Stored stored = other.read(KEY).orElseThrow();
        assertThat(result).isEqualTo(new WriteResult.Written(stored.revision()));
        assertThat(stored.bytes()).isEqualTo(NEW);
    }

    @Test
    void writeThatLandedAndWasReplacedIsNeitherAConflictNorRepeated() throws IOException {
        var unused = relay.loseTheReplyTo(KEY.path(), () -> other.write(KEY, NEW));
        assertFails(() -> backend.write(KEY, OLD, Revision.ABSENT), Kind.UNREACHABLE, "did not confirm");
        assertThat(bytes(other)).isEqualTo(NEW);
    }

    @Test
    void lateWriteReplacesNoLaterOne() throws Exception {
        Relay.Action deliver = relay.holdUp(KEY.path());
        backend.write(KEY, OLD);
        backend.write(KEY, NEW);
        deliver.run();
        assertThat(bytes(other)).isEqualTo(NEW);
    }

    @Test
    void lateDeleteRemovesNoLaterWrite() throws Exception {
        backend.write(KEY, OLD);
        Relay.Action deliver = relay.holdUp("DELETE");
        backend.delete(KEY);
        assertThat(other.write(KEY, NEW, Revision.ABSENT)).isInstanceOf(WriteResult.Written.class);
        deliver.run();
        assertThat(bytes(other)).isEqualTo(NEW);
    }
}
