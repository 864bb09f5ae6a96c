package dev.kagari.backends.gdrive;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.DriveFaults;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeGoogleDrive;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class GoogleDriveTest extends DriveFaults<FakeGoogleDrive> {
    GoogleDriveTest() {
        super(new FakeGoogleDrive());
    }

    @Test
    void isNotAtomicAndCallsOnlyGoogle() throws IOException {
        assertThat(backend.writesConditionally()).isFalse();
        assertThat(realHosts())
                .containsExactly(
                        "https://accounts.google.com", "https://oauth2.googleapis.com", "https://www.googleapis.com");
    }

    @Test
    void newFileIsFoundWhileSearchesLagEvenAfterARestart() throws IOException {
        server.lag();
        Revision old = backend.write(QUICK, OLD);
        backend = server.open(folder);
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
        assertThat(backend.write(QUICK, THEIRS, Revision.ABSENT)).isInstanceOf(WriteResult.Conflict.class);
        assertWritten(backend.write(QUICK, NEW, old));
        assertThat(server.fileCount()).isOne();
    }

    @Test
    void dataFolderThatDisappearsIsNotMadeAgainForTheIds() throws IOException {
        Path data = folder.resolve("data");
        backend = server.open(data);
        backend.list(SLOTS);
        Files.move(data, folder.resolve("unplugged"));
        backend.write(QUICK, OLD);
        assertThat(data).doesNotExist();
    }

    @Test
    void searchThatLagsHidesNeitherARivalsWriteNorItsDelete() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        server.lag();
        try (Backend rival = otherDevice()) {
            rival.write(QUICK, THEIRS);
            assertThat(backend.write(QUICK, NEW, old)).isInstanceOf(WriteResult.Conflict.class);
            assertThat(stored()).isEqualTo(THEIRS);
            rival.delete(QUICK);
            assertThat(backend.read(QUICK)).isEmpty();
        }
    }

    @Test
    void ofTwoFilesWithOneNameEveryDeviceReadsTheLastWrittenAndADeleteTakesBoth() throws IOException {
        try (Backend rival = otherDevice()) {
            server.lag();
            backend.write(QUICK, OLD);
            rival.write(QUICK, THEIRS);
            backend.write(QUICK, NEW);
            server.catchUp();
            assertThat(server.fileCount()).isEqualTo(2);
            assertThat(rival.list(SLOTS)).containsExactly(QUICK);
            assertThat(rival.read(QUICK).orElseThrow().bytes()).isEqualTo(NEW);
            rival.write(QUICK, THEIRS);
            assertThat(stored()).isEqualTo(THEIRS);
            rival.delete(QUICK);
        }
        assertThat(server.fileCount()).isZero();
    }

    @Test
    void deleteThatStopsHalfwayBringsNoOlderCopyBack() throws IOException {
        for (byte[] bytes : List.of(OLD, THEIRS, NEW)) {
            server.place(QUICK_FILE, bytes);
        }
        server.once(Purpose.DELETE, Callable::call);
        server.always(Purpose.DELETE, service -> Answer.of(500));
        assertFails(Kind.UNREACHABLE, () -> backend.delete(QUICK));
        assertThat(stored()).isEqualTo(NEW);
    }

    @Test
    void repeatedCreateMakesNoSecondFile() throws IOException {
        server.lag();
        loseTheReplyToAWrite(Answer.HANG_UP);
        backend.write(QUICK, OLD);
        assertThat(server.fileCount()).isOne();
        assertThat(stored()).isEqualTo(OLD);
    }

    @Test
    void fileThatVanishesBeforeItIsReplacedIsCreatedAgain() throws IOException {
        backend.write(QUICK, OLD);
        try (Backend rival = otherDevice()) {
            server.once(Purpose.WRITE, service -> {
                rival.delete(QUICK);
                return service.call();
            });
            backend.write(QUICK, NEW);
        }
        assertThat(stored()).isEqualTo(NEW);
    }

    @Test
    void roundThatReplacesAnAutosaveTakesThreeCalls() throws IOException {
        backend.write(SLOTS.child("1"), OLD);
        int before = server.calls().size();
        backend.list(SLOTS);
        backend.write(SLOTS.child("2"), NEW);
        backend.delete(SLOTS.child("1"));
        assertThat(server.calls()).hasSize(before + 3);
        assertThat(backend.list(SLOTS)).containsExactly(SLOTS.child("2"));
    }

    @Test
    void nameInAnotherCaseIsAnotherFile() throws IOException {
        server.place(QUICK_FILE.toUpperCase(Locale.ROOT), THEIRS);
        assertThat(backend.read(QUICK)).isEmpty();
        backend.delete(QUICK);
        assertThat(server.fileCount()).isOne();
    }

    @Test
    void downloadThatFailsItsChecksumIsNeverReturned() throws IOException {
        backend.write(QUICK, OLD);
        server.always(Purpose.READ, service -> Answer.of(200, THEIRS));
        assertFails(Kind.UNREACHABLE, this::stored);
    }

    @Test
    void emptyPageRejectedTokenAndIncompleteSearchEndNoListing() throws IOException {
        server.place(QUICK_FILE, OLD);
        Answer emptyPage = FakeDrive.json(200, "{'files': [], 'nextPageToken': 'stale'}");
        server.once(Purpose.LIST, service -> FakeDrive.json(200, "{'files': [], 'incompleteSearch': true}"));
        server.once(Purpose.LIST, service -> emptyPage);
        server.once(Purpose.LIST, service -> FakeGoogleDrive.error(400, "invalid"));
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
    }

    @Test
    void permissionThatThePlayerWithheldNeedsASignIn() {
        server.always(service -> FakeGoogleDrive.error(403, "insufficientPermissions"));
        assertFails(Kind.SIGN_IN_NEEDED, () -> backend.list(SLOTS));
    }

    @Test
    void wrongClientSecretIsTheDeployersToFix() throws IOException {
        backend = server.provider.open(server.settings(folder).with("clientSecret", "another"));
        assertFails(Kind.DENIED, () -> backend.list(SLOTS));
    }

    @Test
    void uploadThatMakesNoProgressEnds() {
        server.on(
                call -> call.is("PUT"),
                Integer.MAX_VALUE,
                service -> Answer.of(308).with("Range", "bytes=0-9"));
        assertFails(Kind.UNREACHABLE, () -> backend.write(QUICK, large(1)));
    }
}
