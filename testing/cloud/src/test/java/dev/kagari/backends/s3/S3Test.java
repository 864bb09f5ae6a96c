package dev.kagari.backends.s3;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.remote.Canned;
import dev.kagari.backends.remote.Http;
import dev.kagari.backends.remote.RemoteFaults;
import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.FakeS3;
import dev.kagari.cloud.servers.FakeS3.Dialect;
import dev.kagari.cloud.servers.FakeServer.Purpose;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The faults of every remote backend, and the traps of S3 and its look-alikes. */
class S3Test extends RemoteFaults<FakeS3> {
    S3Test() {
        super(new FakeS3(Dialect.AWS));
    }

    @Test
    void missingBucketIsAnErrorAndNeitherEmptyNorAConflict() throws IOException {
        for (String service : List.of("aws", "other")) {
            backend = new S3Provider()
                    .open(server.settings(folder).with("bucket", "typo").with("service", service));
            everyCall().forEach(call -> assertThatThrownBy(call).hasMessageContaining("does not exist"));
            assertThatThrownBy(() -> backend.write(QUICK, NEW, new Revision("\"1\"")))
                    .hasMessageContaining("does not exist");
        }
    }

    @Test
    void keyThatMayNotListIsToldWhatItLacks() {
        server.once(Purpose.READ, service -> server.denied());
        assertThatThrownBy(() -> backend.read(QUICK)).hasMessageContaining("s3:ListBucket");
    }

    @Test
    void serverThatRefusesQuotedTagsIsOverwrittenWhetherOrNotItIsVouchedFor() throws IOException {
        for (boolean isAtomic : List.of(false, true)) {
            try (var ceph = new FakeS3(Dialect.CEPH);
                    Backend bucket = new S3Provider().open(ceph.settings(folder).with("atomic", isAtomic))) {
                Revision old = bucket.write(QUICK, OLD);
                assertThat(bucket.write(QUICK, NEW, old)).isInstanceOf(WriteResult.Written.class);
                assertThat(bucket.write(QUICK, THEIRS, old)).isInstanceOf(WriteResult.Conflict.class);
                assertThat(bucket.read(QUICK).orElseThrow().bytes()).isEqualTo(NEW);
            }
        }
    }

    @Test
    void rivalBetweenTheRequestAndItsArrivalWinsAlone() throws IOException {
        for (String vendor : List.of("aws", "other")) {
            backend = new S3Provider()
                    .open(server.settings(folder).with("service", vendor).with("atomic", vendor.equals("other")));
            Revision old = backend.write(QUICK, OLD);
            server.once(Purpose.WRITE, service -> {
                server.objects.put(QUICK.path(), THEIRS);
                return service.call();
            });
            assertThat(backend.write(QUICK, NEW, old)).isInstanceOf(WriteResult.Conflict.class);
            assertThat(stored()).isEqualTo(THEIRS);
        }
    }

    @Test
    void raceThatAmazonCannotDecideIsRetriedAndThenAConflictError() throws IOException {
        Answer undecided = FakeS3.error(409, "ConditionalRequestConflict", "");
        server.once(Purpose.WRITE, service -> undecided);
        assertWritten(backend.write(QUICK, NEW, Revision.ABSENT));
        Revision current = backend.read(QUICK).orElseThrow().revision();
        server.always(Purpose.WRITE, service -> undecided);
        assertFails(Kind.CONFLICT, () -> backend.write(QUICK, OLD, current));
    }

    @Test
    void weakTagFromR2StillMatches() throws IOException {
        String tag = backend.write(QUICK, OLD).token();
        server.once(Purpose.READ, service -> service.call().with("ETag", "W/" + tag));
        assertWritten(
                backend.write(QUICK, NEW, backend.read(QUICK).orElseThrow().revision()));
    }

    @Test
    void secondWriteToAKeyOnR2WaitsItsSecond() throws IOException {
        try (var r2 = new FakeS3(Dialect.R2);
                Backend onR2 = r2.open(folder)) {
            onR2.write(QUICK, OLD);
            r2.always(
                    Purpose.WRITE,
                    service -> r2.retryClock.elapsed().toSeconds() < 1 ? r2.throttled() : service.call());
            onR2.write(QUICK, NEW);
            assertThat(r2.calls(Purpose.WRITE)).hasSize(3);
            assertThat(r2.objects.get(QUICK.path())).isEqualTo(NEW);
        }
    }

    @Test
    void b2IsSentNoConditionAndItsCapsAreToldApart() throws IOException {
        try (var b2 = new FakeS3(Dialect.B2);
                Backend onB2 = b2.open(folder)) {
            onB2.write(QUICK, OLD, Revision.ABSENT);
            assertThat(b2.calls(Purpose.WRITE)).hasSize(1);
            b2.once(Purpose.WRITE, service -> b2.full());
            assertFails(Kind.FULL, () -> onB2.write(QUICK, NEW));
            b2.once(Purpose.READ, service -> FakeS3.error(403, "AccessDenied", "Transaction cap exceeded"));
            assertFails(Kind.THROTTLED, () -> onB2.read(QUICK));
        }
    }

    @Test
    void serverWithoutConditionsIsCheckedFirstUnlessItWasVouchedFor() throws IOException {
        try (var b2 = new FakeS3(Dialect.B2);
                Backend wary = new S3Provider().open(b2.settings(folder).with("service", "other"));
                Backend trusting = new S3Provider()
                        .open(b2.settings(folder).with("service", "other").with("atomic", true))) {
            assertThatThrownBy(() -> trusting.write(QUICK, OLD, Revision.ABSENT))
                    .hasMessageContaining("no conditional writes");
            assertThat(wary.write(QUICK, OLD, Revision.ABSENT)).isInstanceOf(WriteResult.Written.class);
            assertThat(wary.write(QUICK, NEW, Revision.ABSENT)).isInstanceOf(WriteResult.Conflict.class);
            assertThat(b2.objects.get(QUICK.path())).isEqualTo(OLD);
        }
    }

    @Test
    void wrongRegionNamesTheRightOne() {
        server.once(
                Purpose.READ,
                service -> FakeS3.error(301, "PermanentRedirect", "").with("x-amz-bucket-region", "ap-south-1"));
        assertThatThrownBy(() -> backend.read(QUICK)).hasMessageContaining("\"region\" to ap-south-1");
    }

    @Test
    void wrongClockIsCorrectedFromTheReply() throws IOException {
        // The JDK's server always sends the true date, so the skew is put in on the way back.
        var dates = new ArrayList<String>();
        Http skewed = request -> {
            dates.add(request.headers().get("X-Amz-Date"));
            Answer answer = dates.size() == 1
                    ? FakeS3.error(403, "RequestTimeTooSkewed", "")
                    : FakeS3.error(404, "NoSuchKey", "");
            return Canned.reply(answer.with("Date", "Sat, 15 Jun 2019 12:00:00 GMT"));
        };
        try (Backend late = new S3Provider().open(Canned.through(skewed, server.settings(folder)))) {
            assertThat(late.read(QUICK)).isEmpty();
        }
        assertThat(dates.get(1)).startsWith("20190615");
    }

    @Test
    void prefixHoldsEverythingAndOtherPeoplesObjectsAreNotListed() throws IOException {
        backend = new S3Provider().open(server.settings(folder).with("prefix", "/Live/eu/"));
        backend.write(QUICK, OLD);
        assertThat(server.objects).containsOnlyKeys("Live/eu/" + QUICK);
        for (String name : List.of("", "Read me\u0001.txt", "0.SAVE")) {
            server.objects.put("Live/eu/" + SLOTS + "/" + name, OLD);
        }
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
    }

    @Test
    void truncatedListingWithoutATokenIsNotTakenForTheWhole() {
        server.always(
                Purpose.LIST,
                service -> Answer.of(200, "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>"));
        assertFails(Kind.UNREACHABLE, () -> backend.list(SLOTS));
    }

    @Test
    void valuePastTheLimitIsRefusedBeforeItIsSent() {
        assertThatThrownBy(() -> backend.write(QUICK, new byte[(128 << 20) + 1]))
                .hasMessageContaining("this size");
        assertThat(server.calls()).isEmpty();
    }
}
