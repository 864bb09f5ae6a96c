package dev.kagari.backends.remote;

import dev.kagari.api.storage.Key;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** What this backend wrote and deleted in the last minutes, to hold listings against. Thread-safe. */
final class RecentChanges {
    private static final Duration LONGEST_LAG = Duration.ofMinutes(5);
    private static final int MOST = 2048;

    private record Change(boolean present, Duration time) {}

    private final RetryClock retryClock;
    private final Map<Key, Change> changes = new LinkedHashMap<>();

    RecentChanges(RetryClock retryClock) {
        this.retryClock = retryClock;
    }

    synchronized void note(Key key, boolean present) {
        changes.remove(key);
        changes.put(key, new Change(present, retryClock.elapsed()));
        dropOld();
    }

    /** Whether each key that was changed under the prefix should now be there. */
    synchronized Map<Key, Boolean> under(Key prefix) {
        dropOld();
        var expected = new HashMap<Key, Boolean>();
        changes.forEach((key, change) -> {
            if (key.isUnder(prefix)) {
                expected.put(key, change.present());
            }
        });
        return expected;
    }

    /** Drops a change that another device has undone, unless this one has changed the key since it asked. */
    synchronized void forget(Key key, Duration asked) {
        changes.computeIfPresent(key, (same, change) -> change.time().compareTo(asked) > 0 ? change : null);
    }

    private void dropOld() {
        Duration oldest = retryClock.elapsed().minus(LONGEST_LAG);
        Iterator<Change> inOrder = changes.values().iterator();
        while (inOrder.hasNext() && (inOrder.next().time().compareTo(oldest) < 0 || changes.size() > MOST)) {
            inOrder.remove();
        }
    }
}
