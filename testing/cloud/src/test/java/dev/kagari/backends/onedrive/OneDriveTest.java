package dev.kagari.backends.onedrive;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.DriveFaults;
import dev.kagari.backends.remote.Checks;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeOneDrive;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneDriveTest extends DriveFaults<FakeOneDrive> {
    OneDriveTest() {
        super(new FakeOneDrive());
    }

    @Test
    void isNotAtomicAndCallsOnlyMicrosoft() throws IOException {
        assertThat(backend.writesConditionally()).isFalse();
        assertThat(realHosts()).containsExactly("https://graph.microsoft.com", "https://login.microsoftonline.com");
    }

    @Test
    void fileThatIsChangedOrDeletedAfterTheCheckIsStillAConflict() throws IOException {
        for (Runnable rival : List.<Runnable>of(() -> server.place(QUICK_FILE, THEIRS), server::deleteEverything)) {
            Revision old = backend.write(QUICK, OLD);
            server.once(Purpose.WRITE, service -> {
                rival.run();
                return service.call();
            });
            assertThat(backend.write(QUICK, NEW, old)).isInstanceOf(WriteResult.Conflict.class);
        }
        assertThat(backend.read(QUICK)).isEmpty();
    }

    @Test
    void changeOfMetadataAloneIsNoConflict() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        server.touchAll();
        assertWritten(backend.write(QUICK, NEW, old));
    }

    @Test
    void writeDuringADownloadCannotBeOverwrittenUnseen() throws IOException {
        backend.write(QUICK, OLD);
        server.once(Purpose.READ, service -> {
            Answer old = service.call();
            server.place(QUICK_FILE, THEIRS);
            return old;
        });
        Revision read = backend.read(QUICK).orElseThrow().revision();
        assertThat(backend.write(QUICK, NEW, read)).isInstanceOf(WriteResult.Conflict.class);
    }

    @Test
    void plainWriteThatIsCalledModifiedIsRepeated() throws IOException {
        server.once(Purpose.WRITE, service -> FakeOneDrive.error(409, "resourceModified"));
        backend.write(QUICK, NEW);
        assertThat(stored()).isEqualTo(NEW);
    }

    @Test
    void downloadFollowsARedirectWithoutTheTokenAndAnExpiredLinkIsNotAbsence() throws IOException {
        backend.write(QUICK, OLD);
        server.givesDownloadLinks = false;
        server.once(Purpose.READ, service -> Answer.of(404));
        assertThat(stored()).isEqualTo(OLD);
        assertThat(server.calls(Purpose.READ)).hasSize(2).allMatch(call -> call.header("Authorization") == null);
    }

    @Test
    void linksToAnotherHostAreNotFollowed() throws IOException {
        backend.write(QUICK, OLD);
        server.givesDownloadLinks = false;
        try (var elsewhere = new FakeOneDrive()) {
            String link = elsewhere.address() + "/next?signature=hidden";
            server.once(
                    Purpose.LIST, service -> FakeDrive.json(200, "{'value': [], '@odata.nextLink': '" + link + "'}"));
            assertThatThrownBy(() -> backend.list(SLOTS))
                    .hasMessageContaining("not safe")
                    .hasMessageNotContaining("hidden");
            server.once(Purpose.READ, service -> Answer.of(302).with("Location", link));
            assertThatThrownBy(this::stored).hasMessageContaining("not safe");
            assertThat(elsewhere.calls()).isEmpty();
        }
    }

    @Test
    void failedDownloadShowsNoSignedAddress() throws IOException {
        backend.write(QUICK, OLD);
        server.always(Purpose.READ, service -> Answer.HANG_UP);
        assertThat(Checks.trace(catchThrowable(this::stored)))
                .contains("cannot be reached")
                .doesNotContain(server.secrets());
    }

    @Test
    void newFileIsFoundWhileNamesLagEvenAfterARestart() throws IOException {
        server.lag();
        Revision old = backend.write(QUICK, OLD);
        backend = server.open(folder);
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
        assertWritten(backend.write(QUICK, NEW, old));
        backend.delete(QUICK);
        assertThat(backend.list(SLOTS)).isEmpty();
    }

    @Test
    void createThatLandedButCannotBeSeenYetIsNoConflict() {
        server.lag();
        loseTheReplyToAWrite(Answer.HANG_UP);
        assertFails(Kind.UNREACHABLE, () -> backend.write(QUICK, NEW, Revision.ABSENT));
    }

    @Test
    void playersFolderIsNeitherListedNorDeleted() throws IOException {
        server.place(QUICK_FILE, null);
        server.place("K~GAME~player~slots~0.save", OLD);
        server.place("Holiday.jpg", OLD);
        assertThat(backend.list(SLOTS)).containsExactly(SLOTS.child("0.save"));
        assertThatThrownBy(() -> backend.delete(QUICK)).hasMessageContaining("in the way");
    }

    @ParameterizedTest
    @ValueSource(ints = {503, 509})
    void otherWaysOfThrottlingAreUnderstood(int status) {
        server.always(service -> Answer.of(status));
        assertFails(Kind.THROTTLED, () -> backend.list(SLOTS));
    }

    @Test
    void refusalNamesTheScopeThatCuresIt() {
        server.always(service -> server.denied());
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("Files.ReadWrite to \"scope\"");
    }

    @Test
    void replacedTokenThatAnotherCopyStoresDuringARefreshIsUsed() throws IOException {
        try (Backend second = server.open(folder)) {
            server.on(server::isForTokens, 1, service -> {
                second.list(SLOTS);
                return service.call();
            });
            assertThat(backend.list(SLOTS)).isEmpty();
        }
    }

    @Test
    void replacedTokenThatCannotBeStoredIsKeptAndStoredLater() throws IOException {
        Path tokens = folder.resolve(".sign-in");
        Path aside = folder.resolve("aside");
        server.on(server::isForTokens, 1, service -> {
            Files.move(tokens, aside);
            Files.createFile(tokens);
            return service.call();
        });
        backend.write(QUICK, OLD);
        Files.delete(tokens);
        Files.move(aside, tokens);
        server.expireAccessTokens();
        assertThat(stored()).isEqualTo(OLD);
        backend = server.open(folder);
        assertThat(stored()).isEqualTo(OLD);
    }
}
