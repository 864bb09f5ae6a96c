package dev.kagari.backends.remote;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves the bodies of one exchange, within the reply's limit, and knows whether they are still moving. */
final class Transfer {
    /** In bytes a second. Anything slower is a trickle that would hold a thread for ever. */
    private static final int SLOWEST = 4 << 10;
    /** An upload of this size may still be in the system's buffers, unseen, for the length of a timeout. */
    private static final int BUFFERED = 256 << 10;

    private final Request request;
    private final RetryClock retryClock;
    private final Duration timeout;
    private final Duration start;
    private Duration lastMove;
    private long moved;
    private volatile boolean tooLarge;

    Transfer(Request request, RetryClock retryClock, Duration timeout) {
        this.request = request;
        this.retryClock = retryClock;
        this.timeout = timeout;
        start = retryClock.elapsed();
        lastMove = start;
    }

    BodyPublisher upload() {
        byte[] body = request.body();
        if (body.length == 0) {
            return BodyPublishers.noBody();
        }
        Supplier<InputStream> watched = () -> new ByteArrayInputStream(body) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                int read = super.read(into, offset, length);
                if (read > 0) {
                    note(read);
                }
                return read;
            }
        };
        return BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(watched), body.length);
    }

    BodySubscriber<byte[]> download(ResponseInfo head) {
        note(0);
        return new Download(head.headers().firstValueAsLong("Content-Length").orElse(0));
    }

    synchronized boolean hasStalled() {
        Duration now = retryClock.elapsed();
        Duration draining =
                timeout.multipliedBy(Math.min(request.body().length, BUFFERED)).dividedBy(BUFFERED);
        return now.minus(lastMove).compareTo(timeout.plus(draining)) > 0
                || now.minus(start).compareTo(timeout.multipliedBy(2).plusSeconds(moved / SLOWEST)) > 0;
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    private synchronized void note(long bytes) {
        moved += bytes;
        lastMove = retryClock.elapsed();
    }

    private final class Download implements BodySubscriber<byte[]> {
        private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
        private final List<ByteBuffer> pieces = new ArrayList<>();
        private final long announced;
        private Flow.@Nullable Subscription subscription;
        private long received;

        Download(long announced) {
            this.announced = request.method().equals("HEAD") ? 0 : announced;
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription = given;
            if (fits(announced)) {
                given.request(Long.MAX_VALUE);
            }
        }

        @Override
        public void onNext(List<ByteBuffer> more) {
            long size = more.stream().mapToLong(ByteBuffer::remaining).sum();
            received += size;
            note(size);
            if (fits(received)) {
                // Copied, since a few bytes may each hold on to a large buffer.
                more.forEach(piece -> pieces.add(
                        ByteBuffer.allocate(piece.remaining()).put(piece).flip()));
            }
        }

        @Override
        public void onError(Throwable failure) {
            whole.completeExceptionally(failure);
        }

        @Override
        public void onComplete() {
            if (!tooLarge) {
                ByteBuffer all = ByteBuffer.allocate((int) received);
                pieces.forEach(all::put);
                pieces.clear();
                whole.complete(all.array());
            }
        }

        @Override
        public CompletionStage<byte[]> getBody() {
            return whole;
        }

        private boolean fits(long size) {
            if (size > request.replyLimit()) {
                tooLarge = true;
                whole.completeExceptionally(new IOException("too large"));
                requireNonNull(subscription).cancel();
            }
            return !tooLarge;
        }
    }
}
