package dev.kagari.core.player;

import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.core.history.JournalSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Some steps of one run of a persisted history, as their key describes them.
 *
 * @param parent the run that holds the step before {@code first}
 */
record JournalSegment(long run, long first, long last, long parent) {
    private static final Pattern NAME =
            Pattern.compile("([0-9a-f]{16})\\.([0-9]{1,18})\\.([0-9]{1,18})\\.([0-9a-f]{16})\\.steps");

    static Optional<JournalSegment> of(Key key) {
        Matcher name = NAME.matcher(key.name());
        return !name.matches()
                ? Optional.empty()
                : Optional.of(new JournalSegment(
                        Hex.parse(name.group(1)),
                        Long.parseLong(name.group(2)),
                        Long.parseLong(name.group(3)),
                        Hex.parse(name.group(4))));
    }

    Key under(Key prefix) {
        return prefix.child(String.format(Locale.ROOT, "%016x.%d.%d.%016x.steps", run, first, last, parent));
    }

    /** Finds the segments that hold a span. */
    static final class Index {
        private final Map<Long, NavigableMap<Long, JournalSegment>> byRun = new HashMap<>();

        Index(Collection<JournalSegment> segments) {
            // A write that was retried may have grown, and then two begin at one step.
            segments.forEach(segment -> byRun.computeIfAbsent(segment.run, run -> new TreeMap<>())
                    .merge(segment.first, segment, (one, other) -> one.last > other.last ? one : other));
        }

        /** Newest first, up to the first gap. */
        List<JournalSegment> along(JournalSpan span) {
            var segments = new ArrayList<JournalSegment>();
            long run = span.run();
            for (long step = span.newest(); step > span.oldest(); ) {
                var found =
                        byRun.getOrDefault(run, Collections.emptyNavigableMap()).floorEntry(step);
                if (found == null || found.getValue().last < step) {
                    break;
                }
                segments.add(found.getValue());
                run = found.getValue().parent;
                step = found.getValue().first - 1;
            }
            return segments;
        }
    }
}
