package dev.kagari.backends.remote;

import java.io.IOException;

/** Sends one request, follows no redirect and repeats no write. Thread-safe. */
@FunctionalInterface
public interface Http {
    /** Returns the whole reply, whatever its status, or throws a {@link RetryableException} if there is none. */
    Reply send(Request request) throws IOException;
}
