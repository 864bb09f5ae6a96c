package dev.kagari.backends.remote;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.Answer.Delivery;
import dev.kagari.cloud.servers.FakeServer;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every backend over HTTP does when the service or the network fails. */
@Timeout(120)
public abstract class RemoteFaults<S extends FakeServer> {
    public static final Key SLOTS = new Key("game/player/slots");
    public static final Key QUICK = SLOTS.child("quick.save");
    protected static final byte[] OLD = {1, 2, 3, 4};
    protected static final byte[] NEW = {5, 6};
    protected static final byte[] THEIRS = {7};
    public static final Duration STALLED = Duration.ofSeconds(30);

    public final S server;

    @TempDir
    public Path folder;

    public Backend backend;

    public RemoteFaults(S server) {
        this.server = server;
    }

    @BeforeEach
    public final void openBackend() throws IOException {
        backend = server.open(folder);
    }

    @AfterEach
    public final void closeAll() throws IOException {
        try (server) {
            backend.close();
        }
    }

    public final Backend otherDevice() throws IOException {
        return server.open(Files.createTempDirectory(folder, "device"));
    }

    public final byte[] stored() throws IOException {
        return backend.read(QUICK).orElseThrow().bytes();
    }

    public final List<ThrowingCallable> everyCall() {
        return List.of(
                () -> backend.read(QUICK),
                () -> backend.list(SLOTS),
                () -> backend.write(QUICK, NEW),
                () -> backend.write(QUICK, NEW, Revision.ABSENT),
                () -> backend.delete(QUICK));
    }

    public final void loseTheReplyToAWrite(Answer instead) {
        server.once(Purpose.WRITE, service -> {
            service.call();
            return instead;
        });
    }

    public final void assertWritten(WriteResult result) throws IOException {
        assertThat(result)
                .isEqualTo(new WriteResult.Written(
                        backend.read(QUICK).orElseThrow().revision()));
        assertThat(stored()).isEqualTo(NEW);
    }

    public static Stream<Answer> lostReplies() {
        return Stream.of(Answer.SILENCE, Answer.HANG_UP, Answer.of(500), Answer.of(200, "<html>"));
    }

    @Test
    public final void openingNeedsNoNetwork() throws IOException {
        int before = server.calls().size();
        server.open(folder).close();
        assertThat(server.calls()).hasSize(before);
    }

    @Test
    public final void deadServerIsUnreachableWithinSecondsAndServesAgainWhenItReturns() throws IOException {
        backend.write(QUICK, OLD);
        server.stop();
        for (ThrowingCallable call : everyCall()) {
            Duration start = server.retryClock.elapsed();
            assertFails(Kind.UNREACHABLE, call);
            assertThat(server.retryClock.elapsed().minus(start)).isLessThan(Duration.ofSeconds(3));
        }
        server.start();
        assertThat(stored()).isEqualTo(OLD);
    }

    @Test
    public final void silentServerIsUnreachableBeforeCoreTakesItForStalled() {
        server.always(service -> Answer.SILENCE);
        for (ThrowingCallable call : everyCall()) {
            Duration start = server.retryClock.elapsed();
            assertFails(Kind.UNREACHABLE, call);
            assertThat(server.retryClock.elapsed().minus(start)).isLessThan(STALLED);
        }
    }

    @Test
    public final void passingFailuresAreRetriedWithGrowingPauses() throws IOException {
        backend.write(QUICK, OLD);
        server.on(call -> server.purposeOf(call) == Purpose.READ, 3, service -> Answer.of(502, "Bad gateway"));
        assertThat(stored()).isEqualTo(OLD);
        List<Duration> pauses = server.retryClock.pauses();
        assertThat(pauses).hasSize(3).isSorted();
        assertThat(pauses.get(2)).isGreaterThan(pauses.get(0).multipliedBy(3));
    }

    @Test
    public final void downloadThatIsCutOrStallsIsRepeated() throws IOException {
        backend.write(QUICK, OLD);
        for (Delivery delivery : List.of(Delivery.HALF_THEN_HANG_UP, Delivery.HALF_THEN_SILENCE)) {
            int before = server.calls(Purpose.READ).size();
            server.once(Purpose.READ, service -> service.call().delivered(delivery));
            assertThat(stored()).isEqualTo(OLD);
            assertThat(server.calls(Purpose.READ)).hasSize(before + 2);
        }
    }

    @ParameterizedTest
    @CsvSource({"3,3000", "2.128,2128", "0,100"})
    public final void retryAfterIsWaitedFor(String header, long millis) throws IOException {
        server.once(Purpose.WRITE, service -> server.throttled().with("Retry-After", header));
        assertWritten(backend.write(QUICK, NEW, Revision.ABSENT));
        assertThat(server.retryClock.elapsed().toMillis()).isBetween(millis, millis + 25);
    }

    @Test
    public final void longRetryAfterIsThrottledAndBindsLaterCalls() throws IOException {
        server.once(Purpose.WRITE, service -> server.throttled().with("Retry-After", 120));
        assertFails(Kind.THROTTLED, () -> backend.write(QUICK, OLD));
        int made = server.calls().size();
        everyCall().forEach(call -> assertFails(Kind.THROTTLED, call));
        assertThat(server.calls()).hasSize(made);
        assertThat(server.retryClock.elapsed()).isZero();

        server.retryClock.advance(Duration.ofSeconds(118));
        backend.write(QUICK, NEW);
        assertThat(server.retryClock.pauses()).containsExactly(Duration.ofSeconds(2));
    }

    @Test
    public final void throttlingWithoutADelayBacksOffFromASecondAndEndsInTime() {
        server.always(service -> server.throttled());
        assertFails(Kind.THROTTLED, () -> backend.write(QUICK, OLD));
        assertThat(server.retryClock.pauses()).hasSize(3).allMatch(pause -> pause.toSeconds() >= 1);
        assertThat(server.retryClock.elapsed()).isLessThan(STALLED);
    }

    @Test
    public final void fullStoreSaysSoAtOnceAndKeepsTheOldSave() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        server.always(Purpose.WRITE, service -> server.full());
        assertFails(Kind.FULL, () -> backend.write(QUICK, NEW));
        assertFails(Kind.FULL, () -> backend.write(QUICK, NEW, old));
        assertThat(server.retryClock.pauses()).isEmpty();
        assertThat(stored()).isEqualTo(OLD);
    }

    @Test
    public final void refusalsHaveKindsOfTheirOwnAndAreNotRetried() {
        server.always(service -> server.denied());
        everyCall().forEach(call -> assertFails(Kind.DENIED, call));
        server.recover();
        server.always(service -> server.unauthorised());
        everyCall().forEach(call -> assertFails(Kind.SIGN_IN_NEEDED, call));
        assertThat(server.retryClock.pauses()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("lostReplies")
    public final void writeThatLandedWithoutAReplyIsNoConflict(Answer instead) throws IOException {
        loseTheReplyToAWrite(instead);
        var created = (WriteResult.Written) backend.write(QUICK, OLD, Revision.ABSENT);
        loseTheReplyToAWrite(instead);
        assertWritten(backend.write(QUICK, NEW, created.revision()));
        assertThat(server.calls(Purpose.WRITE)).hasSize(2);
    }

    @Test
    public final void writeThatNeverArrivedIsSentAgain() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        server.once(Purpose.WRITE, service -> Answer.SILENCE);
        assertWritten(backend.write(QUICK, NEW, old));
    }

    @Test
    public final void writeThatLandsJustBeforeItsRetryIsNoConflict() throws IOException {
        var delayed = new AtomicReference<Callable<Answer>>();
        server.once(Purpose.WRITE, service -> {
            delayed.set(service);
            return Answer.SILENCE;
        });
        server.once(Purpose.WRITE, service -> {
            delayed.get().call();
            return service.call();
        });
        assertWritten(backend.write(QUICK, NEW, Revision.ABSENT));
    }

    @Test
    public final void writeThatLandedAsTheNetworkFailedIsNoConflictWhenTheCallerRepeatsIt() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        server.once(Purpose.WRITE, service -> {
            server.always(later -> Answer.HANG_UP);
            service.call();
            return Answer.HANG_UP;
        });
        assertFails(Kind.UNREACHABLE, () -> backend.write(QUICK, NEW, old));
        server.recover();
        assertWritten(backend.write(QUICK, NEW, old));
    }

    @Test
    public final void rivalWhoWritesDuringALostRequestIsAConflict() throws IOException {
        Revision old = backend.write(QUICK, OLD);
        try (Backend rival = otherDevice()) {
            server.once(Purpose.WRITE, service -> {
                rival.write(QUICK, THEIRS);
                return Answer.HANG_UP;
            });
            assertThat(backend.write(QUICK, NEW, old)).isInstanceOf(WriteResult.Conflict.class);
        }
        assertThat(stored()).isEqualTo(THEIRS);
    }

    @Test
    public final void rivalsEqualBytesAreStillAConflictWhenNothingWasInDoubt() throws IOException {
        try (Backend rival = otherDevice()) {
            rival.write(QUICK, NEW);
        }
        assertThat(backend.write(QUICK, NEW, Revision.ABSENT)).isInstanceOf(WriteResult.Conflict.class);
    }

    @ParameterizedTest
    @CsvSource({
        "200,<html><body>Welcome to the hotel</body></html>",
        "200,''",
        "200,{}",
        "200,<List",
        "404,Not found",
        "302,''"
    })
    public final void pageFromAProxyIsNeverTakenForAnEmptyStoreOrASuccess(int status, String page) throws IOException {
        backend.write(QUICK, OLD);
        server.always(service -> Answer.of(status, page));
        everyCall().forEach(call -> assertThatThrownBy(call).isInstanceOf(IOException.class));
    }

    @Test
    public final void listingFollowsEveryPageAndSurvivesAFailureBetweenThem() throws IOException {
        List<Key> keys =
                IntStream.range(0, 7).mapToObj(i -> SLOTS.child(i + ".save")).toList();
        try (Backend writer = otherDevice()) {
            for (Key key : keys) {
                writer.write(key, OLD);
            }
        }
        server.once(Purpose.LIST, Callable::call);
        server.once(Purpose.LIST, service -> Answer.of(500));
        assertThat(backend.list(SLOTS)).containsExactlyInAnyOrderElementsOf(keys);
        assertThat(server.calls(Purpose.LIST)).hasSizeGreaterThan(4);
    }

    @Test
    public final void listingThatGoesInCirclesIsAnError() throws IOException {
        for (int i = 0; i < 3; i++) {
            backend.write(SLOTS.child(i + ".save"), OLD);
        }
        var first = new AtomicReference<Answer>();
        server.always(Purpose.LIST, service -> {
            first.compareAndSet(null, service.call());
            return first.get();
        });
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("no end");
    }

    @Test
    public final void listingThatLagsHidesNoWriteAndShowsNoDeletedKey() throws IOException {
        Key deleted = SLOTS.child("0.save");
        backend.write(deleted, OLD);
        var stale = new AtomicReference<Answer>();
        server.always(Purpose.LIST, service -> {
            stale.compareAndSet(null, service.call());
            return stale.get();
        });
        assertThat(backend.list(SLOTS)).containsExactly(deleted);
        backend.write(QUICK, NEW);
        backend.delete(deleted);
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
    }

    @Test
    public final void keyThatAnotherDeviceDeletedIsNotListedFromMemory() throws IOException {
        backend.write(QUICK, OLD);
        try (Backend other = otherDevice()) {
            other.delete(QUICK);
        }
        assertThat(backend.list(SLOTS)).isEmpty();
        assertThat(backend.read(QUICK)).isEmpty();
    }

    @Test
    public final void replyPastTheLimitIsRefused() throws IOException {
        backend.write(QUICK, OLD);
        server.once(Purpose.LIST, service -> Answer.of(200).delivered(Delivery.WITHOUT_END));
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("limit of 8 MiB");
    }

    @Test
    public final void noFailureShowsASecretThatTheServiceRepeats() throws IOException {
        backend.write(QUICK, OLD);
        String all = String.join(" ", server.secrets());
        for (int status : List.of(200, 400, 401, 403, 409, 500)) {
            for (String shape : List.of(
                    "<Error><Code>@</Code><Message>@</Message></Error>",
                    "{\"error\": {\"code\": \"@\", \".tag\": \"@\", \"errors\": [{\"reason\": \"@\"}]}}",
                    "{@")) {
                server.recover();
                server.always(service -> Answer.of(status, shape.replace("@", all)));
                assertThat(Checks.trace(catchThrowable(() -> backend.read(QUICK))))
                        .doesNotContain(server.secrets());
            }
        }
    }

    @Test
    public final void interruptEndsAWaitAndKeepsTheFlag() {
        Thread caller = Thread.currentThread();
        var ended = new CountDownLatch(1);
        server.once(Purpose.LIST, service -> {
            caller.interrupt();
            ended.await();
            return Answer.HANG_UP;
        });
        Throwable failure = catchThrowable(() -> backend.list(SLOTS));
        assertThat(Thread.interrupted()).isTrue();
        ended.countDown();
        assertThat(failure).isInstanceOf(InterruptedIOException.class);
    }
}
