package dev.kagari.core.save;

import dev.kagari.api.Meta;
import dev.kagari.api.Value;
import dev.kagari.core.trace.Fnv;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Meta as it is stored, in a form that merges without losing or doubling anything. Thread-safe. */
public final class MergeableMeta {
    /** One writer's own totals, and how often it has changed them. */
    public record Tally(long changes, Map<String, Long> totals) {}

    /**
     * The last change to a setting.
     *
     * @param version higher for a later change, and random in its last digits so that no two tie
     * @param value null if it was removed
     */
    public record Setting(long version, @Nullable Value value) {}

    private final Map<String, Setting> settings = new ConcurrentHashMap<>();
    private final Set<Long> read = ConcurrentHashMap.newKeySet();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();

    /** The read flag of a line. It stays as it is when other lines are added, and changes when this one is reworded. */
    public static long flagOf(String place, String text) {
        return Fnv.add(Fnv.add(Fnv.add(Fnv.START, place), 0), text);
    }

    public Set<Long> read() {
        return read;
    }

    public Set<String> seen() {
        return seen;
    }

    public Map<String, Tally> tallies() {
        return tallies;
    }

    public void add(String writer, String counter, long amount) {
        tallies.compute(writer, (same, before) -> {
            var totals = new HashMap<String, Long>(before == null ? Map.of() : before.totals());
            totals.merge(counter, amount, MergeableMeta::saturatedSum);
            return new Tally(before == null ? 1 : before.changes() + 1, totals);
        });
    }

    public Map<String, Setting> settings() {
        return settings;
    }

    public synchronized void merge(MergeableMeta other) {
        other.settings.forEach((name, theirs) ->
                settings.merge(name, theirs, BinaryOperator.maxBy(Comparator.comparingLong(Setting::version))));
        read.addAll(other.read);
        seen.addAll(other.seen);
        other.tallies.forEach((writer, theirs) ->
                tallies.merge(writer, theirs, (one, another) -> one.changes() >= another.changes() ? one : another));
        if (!other.tallies.isEmpty()) {
            tallies.keySet().removeIf(writer -> LaunchTallies.isAddedUp(tallies, writer));
        }
    }

    /** Whether merging the other would change nothing. */
    public boolean includes(MergeableMeta other) {
        return read.containsAll(other.read)
                && seen.containsAll(other.seen)
                && other.settings.entrySet().stream()
                        .allMatch(theirs ->
                                settings.getOrDefault(theirs.getKey(), new Setting(Long.MIN_VALUE, null)).version
                                        >= theirs.getValue().version)
                && other.tallies.entrySet().stream()
                        .allMatch(theirs -> LaunchTallies.isAddedUp(tallies, theirs.getKey())
                                || tallies.getOrDefault(theirs.getKey(), new Tally(0, Map.of()))
                                                .changes()
                                        >= theirs.getValue().changes());
    }

    public synchronized Meta toMeta() {
        var counters = new TreeMap<String, Long>();
        tallies.values()
                .forEach(tally -> tally.totals()
                        .forEach((name, total) -> counters.merge(name, total, MergeableMeta::saturatedSum)));
        return new Meta(Collections.unmodifiableSet(new TreeSet<>(seen)), Collections.unmodifiableMap(counters));
    }

    static long saturatedSum(long one, long other) {
        try {
            return Math.addExact(one, other);
        } catch (ArithmeticException overflow) {
            return one < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    public static MergeableMeta of(String writer, Tally tally) {
        var meta = new MergeableMeta();
        meta.tallies.put(writer, tally);
        return meta;
    }

    /** A copy without the flags and names that the other has. */
    public MergeableMeta without(MergeableMeta other) {
        var rest = new MergeableMeta();
        rest.merge(this);
        rest.read.removeIf(other.read::contains);
        rest.seen.removeIf(other.seen::contains);
        return rest;
    }
}
