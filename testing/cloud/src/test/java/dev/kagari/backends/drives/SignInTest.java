package dev.kagari.backends.drives;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.cloud.servers.Call;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeOneDrive;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sign-in that the drives share, and its file. */
@Timeout(120)
class SignInTest {
    private static final Key GAME = new Key("game");

    private final FakeOneDrive server = new FakeOneDrive();

    @TempDir
    Path folder;

    @AfterEach
    void stopServer() {
        server.close();
    }

    private void signIn(Consumer<URI> browser) throws IOException {
        server.provider.signIn(server.settings(folder), browser);
    }

    private List<Key> list(TestContext context) throws IOException {
        try (Backend backend = server.provider.open(context)) {
            return backend.list(GAME);
        }
    }

    private Path tokenFile() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(".sign-in"))) {
            List<Path> all = files.toList();
            assertThat(all).hasSize(1);
            return all.get(0);
        }
    }

    private static int comeBack(URI page, String query) {
        Map<String, String> asked = Call.form(page.getRawQuery());
        return FakeDrive.browse(URI.create(asked.get("redirect_uri") + query.replace("STATE", asked.get("state"))));
    }

    @Test
    void strayRequestsAndAnotherSignInsAnswerAreIgnored() throws IOException {
        signIn(page -> {
            for (String stray :
                    List.of("favicon.ico", "?code=theirs&state=theirs", "?code=x", "?error=access_denied")) {
                assertThat(comeBack(page, stray)).isEqualTo(404);
            }
            assertThat(FakeDrive.browse(page)).isEqualTo(200);
        });
        assertThat(list(server.settings(folder))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "?state=STATE&error=access_denied, declined",
        "?state=STATE&error=invalid_scope, invalid_scope",
        "?state=STATE&error=%3Cb%3E, it was refused. Try",
        "?state=STATE, without a code",
        "?state=STATE&code=old, expired"
    })
    void failedSignInSaysWhyAndKeepsTheOneBefore(String query, String why) throws IOException {
        signIn(FakeDrive::browse);
        assertThatThrownBy(() -> signIn(page -> comeBack(page, query))).hasMessageContaining(why);
        assertThat(list(server.settings(folder))).isEmpty();
    }

    @Test
    void browserThatNeverComesBackEndsTheWaitAndFreesThePort() {
        var shown = new AtomicReference<URI>();
        assertFails(
                Kind.SIGN_IN_NEEDED,
                () -> signIn(page -> {
                    shown.set(page);
                    server.retryClock.advance(Duration.ofMinutes(10));
                }));
        assertThatThrownBy(() -> comeBack(shown.get(), "")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void takenPortAndScopeWithoutLastingAccessNameTheirSettings() {
        TestContext taken =
                server.settings(folder).with("port", server.address().getPort());
        assertThatThrownBy(() -> server.provider.signIn(taken, FakeDrive::browse))
                .hasMessageContaining("\"port\"");
        TestContext brief = server.settings(folder).with("scope", "Files.ReadWrite");
        assertThatThrownBy(() -> server.provider.signIn(brief, FakeDrive::browse))
                .hasMessageContaining("\"scope\"");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheUserCanReadTheTokenEvenIfItWasLaidOpen() throws IOException {
        signIn(FakeDrive::browse);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(tokenFile())))
                .isEqualTo("rw-------");
        Files.setPosixFilePermissions(tokenFile(), PosixFilePermissions.fromString("rw-r--r--"));
        server.revoke();
        assertFails(Kind.SIGN_IN_NEEDED, () -> list(server.settings(folder)));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(tokenFile())))
                .isEqualTo("rw-------");
    }

    @Test
    void damagedFileNeedsASignIn() throws IOException {
        signIn(FakeDrive::browse);
        Files.writeString(tokenFile(), Files.readString(tokenFile()).replace("}", ""));
        assertFails(Kind.SIGN_IN_NEEDED, () -> list(server.settings(folder)));
    }

    @Test
    void tokenCanLieElsewhereAndIsSentOnlyToItsIssuer() throws IOException {
        TestContext context = server.settings(folder.resolve("data")).with("tokenFile", "../private/token");
        server.provider.signIn(context, FakeDrive::browse);
        assertThat(folder.resolve("private/token")).isRegularFile();
        assertThat(list(context)).isEmpty();
        try (var other = new FakeOneDrive()) {
            assertFails(Kind.SIGN_IN_NEEDED, () -> list(context.with("endpoint", other.address())));
            assertThat(other.calls()).isEmpty();
        }
    }

    @Test
    void placeThatCannotHoldTheTokenIsNamed() throws IOException {
        Files.createFile(folder.resolve(".sign-in"));
        assertThatThrownBy(() -> signIn(FakeDrive::browse)).hasMessageContainingAll(".sign-in", "\"tokenFile\"");
    }

    @Test
    void standInWithoutEncryptionMustBeOnThisMachine() {
        TestContext context = server.settings(folder).with("endpoint", "http://drive.example");
        assertThatThrownBy(() -> server.provider.open(context))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("https");
    }
}
