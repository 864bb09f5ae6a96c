package dev.kagari.core.sync;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.storage.Listeners;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Counts what a copy has done, and tells the listener. Thread-safe. */
final class CopyTally {
    private final int total;
    private final Consumer<CopyReport> progress;
    private List<String> unreadable = List.of();
    private int copied;
    private int present;
    private int setAside;

    CopyTally(int total, Consumer<CopyReport> progress) {
        this.total = total;
        this.progress = progress;
    }

    synchronized void add(boolean wasCopied, int count) {
        copied += wasCopied ? count : 0;
        present += wasCopied ? 0 : count;
        Listeners.tell(progress, report());
    }

    synchronized void setAside() {
        setAside++;
    }

    synchronized void unreadable(Key key) {
        unreadable = Stream.concat(unreadable.stream(), Stream.of(key.path())).collect(toImmutableList());
    }

    synchronized CopyReport report() {
        return new CopyReport(total, copied, present, setAside, unreadable);
    }
}
