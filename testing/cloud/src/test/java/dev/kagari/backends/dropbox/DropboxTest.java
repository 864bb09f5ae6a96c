package dev.kagari.backends.dropbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.DriveFaults;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeDropbox;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DropboxTest extends DriveFaults<FakeDropbox> {
    DropboxTest() {
        super(new FakeDropbox());
    }

    @Test
    void isAtomicAndCallsOnlyDropbox() throws IOException {
        assertThat(backend.writesConditionally()).isTrue();
        assertThat(realHosts())
                .containsExactly(
                        "https://api.dropboxapi.com", "https://content.dropboxapi.com", "https://www.dropbox.com");
    }

    @Test
    void madeUpRevisionIsAConflict() throws IOException {
        assertThat(backend.write(QUICK, OLD, new Revision("7"))).isInstanceOf(WriteResult.Conflict.class);
        assertThat(backend.read(QUICK)).isEmpty();
    }

    @Test
    void busyAccountAndADelayInTheBodyAreWaitedFor() throws IOException {
        server.once(Purpose.WRITE, service -> FakeDropbox.uploadError("{'.tag': 'too_many_write_operations'}"));
        server.once(
                Purpose.WRITE,
                service ->
                        FakeDrive.json(429, "{'error': {'reason': {'.tag': 'too_many_requests'}, 'retry_after': 7}}"));
        assertWritten(backend.write(QUICK, NEW, Revision.ABSENT));
        assertThat(server.retryClock.pauses()).extracting(Duration::toSeconds).containsExactly(1L, 7L);
    }

    @Test
    void writeWaitsForTheOneBeforeIt() throws Exception {
        backend = server.provider.open(server.settings(folder).with("timeoutMs", 600_000));
        var second = new FutureTask<>(() -> backend.write(QUICK, NEW));
        var meanwhile = new AtomicInteger();
        server.once(Purpose.WRITE, service -> {
            var thread = new Thread(second);
            thread.start();
            while (!second.isDone()
                    && Stream.of(thread.getStackTrace())
                            .noneMatch(frame -> frame.getMethodName().equals("tryAcquireNanos"))) {
                Thread.onSpinWait();
            }
            meanwhile.set(server.calls(Purpose.WRITE).size());
            return service.call();
        });
        backend.write(QUICK, OLD);
        second.get();
        assertThat(meanwhile).hasValue(1);
        assertThat(stored()).isEqualTo(NEW);
    }

    @Test
    void folderInTheWayIsAnErrorAndNeitherAConflictNorEmpty() {
        server.place("folder", QUICK_FILE, OLD);
        assertThatThrownBy(() -> backend.write(QUICK, NEW, Revision.ABSENT)).hasMessageContaining("in the way");
        assertThatThrownBy(this::stored).hasMessageContaining("in the way");
    }

    @Test
    void listingIgnoresCaseFoldersAndThePlayersFilesAndStartsOverOnAStaleCursor() throws IOException {
        server.place("file", QUICK_FILE.toUpperCase(Locale.ROOT), OLD);
        server.place("file", QUICK_FILE + " (conflicted copy)", OLD);
        server.place("folder", "k~game~player~slots~0.save", OLD);
        server.place("deleted", "k~game~player~slots~1.save", OLD);
        server.place("file", "Notes.txt", OLD);
        server.on(call -> call.path().endsWith("/continue"), 1, service -> FakeDropbox.error("{'.tag': 'reset'}"));
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
        assertThat(stored()).isEqualTo(OLD);
    }

    @Test
    void otherErrorsAreNeitherAbsenceNorConflict() {
        server.once(Purpose.READ, service -> FakeDropbox.error("{'.tag': 'path', 'path': {'.tag': 'malformed_path'}}"));
        assertThatThrownBy(this::stored).hasMessageContaining("malformed_path");
        server.once(Purpose.WRITE, service -> FakeDropbox.error("{'.tag': 'payload_too_large'}"));
        assertThatThrownBy(() -> backend.write(QUICK, OLD, Revision.ABSENT)).hasMessageContaining("this size");
        server.once(Purpose.LIST, service -> Answer.of(400, "Error in call to API function"));
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("status 400");
    }

    @Test
    void refusalOfATokenWithoutABodyIsUnderstood() throws IOException {
        server.once(Purpose.LIST, service -> Answer.of(401));
        assertThat(backend.list(SLOTS)).isEmpty();
    }
}
