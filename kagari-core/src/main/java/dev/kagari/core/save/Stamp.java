package dev.kagari.core.save;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which write a stored save came from, and which writes to the same place its writer knew of. A lineage cannot say so:
 * a player may well replace a save with one that does not descend from it.
 *
 * <p>Only the latest writers are remembered. A write that is forgotten counts as unknown, and so is kept.
 *
 * @param known the last known write of each other writer, the most recent first
 */
public record Stamp(Mark own, List<Mark> known) {
    public static final int WRITERS = 128;

    /** One write: a launch of the game, and its count of writes. A save with no stamp has its hash and the count 0. */
    public record Mark(long writer, long count) {
        public long id() {
            return writer + count;
        }
    }

    public static Stamp first(Mark own) {
        return new Stamp(own, List.of());
    }

    /** Whether the save was stored by a writer that keeps no stamps. */
    public boolean isImplied() {
        return own.count == 0;
    }

    /** Whether this is that write, or came from someone who knew of it. */
    public boolean covers(Mark write) {
        return Stream.concat(Stream.of(own), known.stream())
                .anyMatch(mark -> mark.writer == write.writer && mark.count >= write.count);
    }

    /** The same write, knowing all that these know. */
    public Stamp knowing(Collection<Stamp> others) {
        var counts = new LinkedHashMap<Long, Long>();
        var lists = new ArrayList<>(List.of(known));
        int longest = known.size();
        for (Stamp other : others) {
            counts.merge(other.own.writer, other.own.count, Math::max);
            lists.add(other.known);
            longest = Math.max(longest, other.known.size());
        }
        // By turns, so that what is forgotten is the oldest of each.
        for (int age = 0; age < longest; age++) {
            for (List<Mark> marks : lists) {
                if (age < marks.size()) {
                    counts.merge(marks.get(age).writer, marks.get(age).count, Math::max);
                }
            }
        }
        counts.computeIfPresent(own.writer, (same, count) -> count > own.count ? count : null);
        var all = new ArrayList<Mark>();
        counts.forEach((writer, count) -> all.add(new Mark(writer, count)));
        return new Stamp(own, List.copyOf(all.subList(0, Math.min(all.size(), WRITERS))));
    }
}
