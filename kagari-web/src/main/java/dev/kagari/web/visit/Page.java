package dev.kagari.web.visit;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A visit's page, through whichever socket it has now, if any. Thread-safe. */
public final class Page {
    /** Of one message from a page. */
    public static final int MOST_CHARACTERS = 16 << 20;

    private volatile @Nullable PageSocket socket;

    Page() {}

    public boolean isConnected() {
        return socket != null;
    }

    /** Says something that needs no answer. Nobody hears it while the page is disconnected. */
    public <T> void tell(PageCall<T> call, T data) {
        PageSocket now = socket;
        if (now != null) {
            now.tell(call, data);
        }
    }

    /** Calls the page and waits for its answer. The message of a failure is a phrase. */
    public <T> String ask(PageCall<T> call, T data, Duration patience) throws IOException {
        PageSocket now = socket;
        if (now == null) {
            throw PageSocket.closed();
        }
        return now.ask(call.name(), data, patience);
    }

    @Nullable
    PageSocket socket() {
        return socket;
    }

    void use(@Nullable PageSocket other) {
        socket = other;
    }
}
