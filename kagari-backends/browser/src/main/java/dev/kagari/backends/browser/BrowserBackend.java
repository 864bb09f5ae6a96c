package dev.kagari.backends.browser;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.browser.BrowserConnection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts each call to the page, in the words that stores.js describes. The page's replies are untrusted. */
record BrowserBackend(BrowserStore store, String area, BrowserConnection page) implements Backend {
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]{1,64}");
    private static final String ANY_REVISION = "*";
    private static final String NO_REVISION = "-";

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        List<String> reply = ask("read", key);
        if (reply.equals(List.of("absent"))) {
            return Optional.empty();
        }
        try {
            Revision revision = revisionIn(reply, 3);
            return Optional.of(new Stored(Base64.getDecoder().decode(reply.get(2)), revision));
        } catch (IllegalArgumentException e) {
            throw garbled();
        }
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return revisionIn(ask("write", key, ANY_REVISION, Base64.getEncoder().encodeToString(bytes)), 2);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        boolean creates = expected.equals(Revision.ABSENT);
        if (!creates && !WORD.matcher(expected.token()).matches()) {
            return new WriteResult.Conflict();
        }
        List<String> reply = ask(
                "write",
                key,
                creates ? NO_REVISION : expected.token(),
                Base64.getEncoder().encodeToString(bytes));
        return reply.equals(List.of("conflict"))
                ? new WriteResult.Conflict()
                : new WriteResult.Written(revisionIn(reply, 2));
    }

    @Override
    public boolean writesConditionally() {
        return store.checksAtomically;
    }

    @Override
    public void delete(Key key) throws IOException {
        results(ask("delete", key));
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        var keys = new ArrayList<Key>();
        for (String rest : results(ask("list", prefix))) {
            try {
                keys.add(prefix.child(rest));
            } catch (IllegalArgumentException e) {
                throw garbled();
            }
        }
        return keys;
    }

    @Override
    public boolean isDurable() {
        return store.outlivesTheTab;
    }

    private List<String> ask(String verb, Key key, String... operands) throws IOException {
        var request = new ArrayList<>(List.of(store.id, area, verb, key.path()));
        request.addAll(List.of(operands));
        List<String> reply = List.of(exchange(String.join(" ", request)).split(" ", -1));
        return switch (reply.get(0)) {
            case "full" -> throw failure(StorageException.Kind.FULL, "is full. Export and delete a save to make room.");
            case "denied" ->
                throw failure(
                        StorageException.Kind.DENIED, "is blocked. Allow this page to store data, and try again.");
            case "unpicked" ->
                throw failure(StorageException.Kind.DENIED, "is not open to this page. Choose it, and try again.");
            case "unsupported" ->
                throw failure(StorageException.Kind.DENIED, "is not offered by this browser. Use another browser.");
            case "failed" -> {
                String why = reply.size() == 2 && WORD.matcher(reply.get(1)).matches() ? reply.get(1) : "an error";
                throw failure(StorageException.Kind.UNREACHABLE, "failed with " + why + ". Try again.");
            }
            default -> reply;
        };
    }

    private String exchange(String request) throws IOException {
        try {
            return page.exchange(request);
        } catch (StorageException e) {
            throw e;
        } catch (IOException e) {
            throw new StorageException(
                    StorageException.Kind.UNREACHABLE, store.label + " is out of reach: " + e.getMessage(), e);
        }
    }

    private List<String> results(List<String> reply) throws StorageException {
        if (!reply.get(0).equals("ok")) {
            throw garbled();
        }
        return reply.subList(1, reply.size());
    }

    private Revision revisionIn(List<String> reply, int words) throws StorageException {
        if (reply.size() != words || !WORD.matcher(results(reply).get(0)).matches()) {
            throw garbled();
        }
        return new Revision(reply.get(1));
    }

    private StorageException garbled() {
        return failure(StorageException.Kind.UNREACHABLE, "gave a reply that makes no sense. Reload the page.");
    }

    private StorageException failure(StorageException.Kind kind, String what) {
        return new StorageException(kind, store.label + " " + what);
    }
}
