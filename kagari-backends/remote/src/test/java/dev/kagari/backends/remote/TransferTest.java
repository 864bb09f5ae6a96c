package dev.kagari.backends.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an exchange counts as stalled, with a timeout of six seconds. */
class TransferTest implements RetryClock {
    private static final Request GET = Request.of("GET", URI.create("http://localhost/"));

    private Duration now = Duration.ZERO;

    private record Head(int statusCode, HttpHeaders headers, HttpClient.Version version)
            implements HttpResponse.ResponseInfo {}

    private static final class Tap implements Flow.Subscription {
        boolean cancelled;

        @Override
        public void request(long count) {}

        @Override
        public void cancel() {
            cancelled = true;
        }
    }

    @Override
    public Duration elapsed() {
        return now;
    }

    @Override
    public void sleep(Duration time) {
        now = now.plus(time);
    }

    private Transfer transfer(Request request) {
        return new Transfer(request, this, Duration.ofSeconds(6));
    }

    private static HttpResponse.BodySubscriber<byte[]> download(Transfer transfer, long length, Tap tap) {
        var headers = HttpHeaders.of(Map.of("Content-Length", List.of(Long.toString(length))), (name, value) -> true);
        HttpResponse.BodySubscriber<byte[]> body =
                transfer.download(new Head(200, headers, HttpClient.Version.HTTP_1_1));
        body.onSubscribe(tap);
        return body;
    }

    @ParameterizedTest
    @CsvSource({"0, 6000", "131072, 9000", "5000000, 12000"})
    void silenceMayLastTheTimeoutAndLongerAfterAnUpload(int sent, long millis) {
        Transfer transfer = transfer(GET.sending(new byte[sent]));
        sleep(Duration.ofMillis(millis));
        assertThat(transfer.hasStalled()).isFalse();
        sleep(Duration.ofMillis(1));
        assertThat(transfer.hasStalled()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4096, false", "100, true"})
    void slowDownloadGoesOnAndATrickleDoesNot(int eachSecond, boolean stalls) {
        Transfer transfer = transfer(GET);
        HttpResponse.BodySubscriber<byte[]> body = download(transfer, 1 << 20, new Tap());
        for (int second = 0; second < 120; second++) {
            sleep(Duration.ofSeconds(1));
            body.onNext(List.of(ByteBuffer.allocate(eachSecond)));
        }
        assertThat(transfer.hasStalled()).isEqualTo(stalls);
    }

    @Test
    void slowUploadGoesOn() {
        Transfer transfer = transfer(GET.sending(new byte[1 << 20]));
        var stalls = new ArrayList<Boolean>();
        transfer.upload().subscribe(new Flow.Subscriber<>() {
            @Override
            public void onSubscribe(Flow.Subscription subscription) {
                subscription.request(Long.MAX_VALUE);
            }

            @Override
            public void onNext(ByteBuffer piece) {
                sleep(Duration.ofSeconds(1));
                stalls.add(transfer.hasStalled());
            }

            @Override
            public void onError(Throwable failure) {}

            @Override
            public void onComplete() {}
        });
        assertThat(stalls).hasSizeGreaterThan(30).containsOnly(false);
    }

    @Test
    void valueThatIsAnnouncedAsTooLargeIsRefusedBeforeItsFirstByte() {
        Transfer transfer = transfer(GET.forValue());
        var tap = new Tap();
        assertThat(download(transfer, RemoteBackend.MAX_VALUE + 1L, tap).getBody())
                .isCompletedExceptionally();
        assertThat(List.of(tap.cancelled, transfer.isTooLarge())).containsOnly(true);
    }
}
