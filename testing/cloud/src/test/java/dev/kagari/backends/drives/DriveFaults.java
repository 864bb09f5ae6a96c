package dev.kagari.backends.drives;

import static dev.kagari.backends.remote.Checks.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.remote.Canned;
import dev.kagari.backends.remote.Checks;
import dev.kagari.backends.remote.Http;
import dev.kagari.backends.remote.RemoteFaults;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.Call;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What every drive does about tokens and names, beside the faults of every remote backend. */
public abstract class DriveFaults<S extends FakeDrive> extends RemoteFaults<S> {
    /** The name of QUICK on a drive. Released saves depend on it. */
    public static final String QUICK_FILE = "k~game~player~slots~quick.save";

    public DriveFaults(S server) {
        super(server);
    }

    public static byte[] large(int seed) {
        byte[] bytes = new byte[(5 << 20) + 17];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    public final long tokenRequests() {
        return server.calls().stream().filter(server::isForTokens).count();
    }

    /** The hosts that a sign-in and each kind of call would go to without a stand-in. No socket leads to them. */
    public final Set<String> realHosts() throws IOException {
        var hosts = new TreeSet<String>();
        Http recorder = request -> {
            hosts.add(request.uri().getScheme() + "://" + request.uri().getHost());
            return Canned.reply(
                    request.uri().getPath().endsWith("/token")
                            ? FakeDrive.json(200, "{'access_token': 'a', 'token_type': 'Bearer', 'refresh_token': 'r'}")
                            : server.denied());
        };
        TestContext context = Canned.through(recorder, server.settings(folder).with("endpoint", ""));
        server.provider.signIn(context, page -> {
            hosts.add(page.getScheme() + "://" + page.getHost());
            Map<String, String> query = Call.form(page.getRawQuery());
            FakeDrive.browse(URI.create(query.get("redirect_uri") + "?code=c&state=" + query.get("state")));
        });
        backend = server.provider.open(context);
        everyCall().forEach(call -> assertFails(Kind.DENIED, call));
        return hosts;
    }

    @Test
    public final void deviceThatNeverSignedInIsToldHowAndIsNotEmpty() throws IOException {
        backend = server.provider.open(server.settings(folder.resolve("new")));
        everyCall().forEach(call -> assertFails(Kind.SIGN_IN_NEEDED, call));
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("kagari login cloud");

        server.provider.signIn(server.settings(folder.resolve("new")), FakeDrive::browse);
        assertThat(backend.list(SLOTS)).isEmpty();
    }

    @Test
    public final void revokedAccessNeedsASignInWhichTheRunningGamePicksUp() throws IOException {
        backend.write(QUICK, OLD);
        server.revoke();
        everyCall().forEach(call -> assertFails(Kind.SIGN_IN_NEEDED, call));
        assertThat(Checks.trace(catchThrowable(this::stored))).doesNotContain(server.secrets());
        server.provider.signIn(server.settings(folder), FakeDrive::browse);
        assertThat(stored()).isEqualTo(OLD);
    }

    @Test
    public final void tokenIsRefreshedFiveMinutesEarlyAndOnceWhenItIsRefused() throws IOException {
        backend.write(QUICK, OLD);
        long before = tokenRequests();
        server.retryClock.advance(Duration.ofMinutes(54));
        stored();
        assertThat(tokenRequests()).isEqualTo(before);
        server.retryClock.advance(Duration.ofMinutes(1));
        stored();
        assertThat(tokenRequests()).isEqualTo(before + 1);
        server.expireAccessTokens();
        assertThat(stored()).isEqualTo(OLD);
        assertThat(tokenRequests()).isEqualTo(before + 2);
    }

    @Test
    public final void threadsShareOneRefresh() throws Exception {
        backend.write(QUICK, OLD);
        long before = tokenRequests();
        server.expireAccessTokens();
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<byte[]> read : threads.invokeAll(Collections.<Callable<byte[]>>nCopies(6, this::stored))) {
                assertThat(read.get()).isEqualTo(OLD);
            }
        } finally {
            threads.shutdown();
        }
        assertThat(tokenRequests()).isEqualTo(before + 1);
    }

    @Test
    public final void twoCopiesOfTheGameShareOneSignIn() throws IOException {
        try (Backend second = server.open(folder)) {
            for (Backend copy : List.of(backend, second, backend, second)) {
                server.expireAccessTokens();
                assertThat(copy.list(SLOTS)).isEmpty();
            }
        }
    }

    @Test
    public final void tokenServiceThatIsDownOrGarbledSignsNobodyOut() throws IOException {
        for (Answer answer :
                List.of(Answer.of(503), Answer.of(200, "<html>"), FakeDrive.json(200, "{'access_token': ''}"))) {
            server.on(server::isForTokens, Integer.MAX_VALUE, service -> answer);
            assertFails(Kind.UNREACHABLE, () -> backend.list(SLOTS));
            server.recover();
        }
        assertThat(backend.list(SLOTS)).isEmpty();
    }

    @Test
    public final void reservedNamesAndLongKeysAreStoredAndNoKeyIsAnothersFolder() throws IOException {
        Key longest = new Key("a/" + "x".repeat(128) + "/" + "y".repeat(122));
        for (String path : List.of("con", "desktop.ini", "a/b_vti_vti_c", longest.path())) {
            backend.write(new Key(path), path.getBytes(UTF_8));
            assertThat(backend.read(new Key(path)).orElseThrow().bytes())
                    .asString()
                    .isEqualTo(path);
        }
        backend.delete(new Key("a"));
        try (Backend other = otherDevice()) {
            assertThat(other.list(new Key("a"))).containsExactlyInAnyOrder(new Key("a/b_vti_vti_c"), longest);
        }
        assertThatThrownBy(() -> backend.write(new Key(longest + "z"), OLD))
                .hasMessageContaining("up to 253 characters");
    }

    @Test
    public final void largeValueIsCreatedReplacedAndCheckedLikeAnyOther() throws IOException {
        var first = (WriteResult.Written) backend.write(QUICK, large(1), Revision.ABSENT);
        assertThat(backend.write(QUICK, large(2), Revision.ABSENT)).isInstanceOf(WriteResult.Conflict.class);
        assertThat(backend.write(QUICK, large(3), first.revision())).isInstanceOf(WriteResult.Written.class);
        assertThat(Arrays.mismatch(stored(), large(3))).isEqualTo(-1);
    }

    @Test
    public final void largeUploadThatBreaksOffLeavesTheOldValue() throws IOException {
        backend.write(QUICK, OLD);
        server.on(
                call -> server.purposeOf(call) == Purpose.WRITE
                        && !String.valueOf(call.header("Content-Range")).startsWith("bytes 0-")
                        && call.body().length > 0,
                Integer.MAX_VALUE,
                service -> Answer.of(500));
        assertFails(Kind.UNREACHABLE, () -> backend.write(QUICK, large(1)));
        assertThat(stored()).isEqualTo(OLD);
    }
}
