package dev.kagari.core.player;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.StepsFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Ids;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of a persisted history in one store. A segment is written as a file of its own, and later moves into a pack
 * with others, so that the files stay few. No file ever changes, and none goes before what replaces it is stored. Thread-safe.
 */
final class JournalFolder {
    private static final Pattern PACK = Pattern.compile("pack-([0-9]{12})-[0-9a-f]{16}\\.steps");
    private static final int MOST_PACK_BYTES = 16 << 20;
    /** What is left after a sweep, if each of the packs is much larger than the one before. */
    private static final int PACKS_AFTER_SWEEP = 8;

    private final BackendHandle backend;
    private final Key prefix;
    /** What each pack holds, in whichever store it is. */
    private final Map<Key, List<JournalSegment>> packs;

    JournalFolder(BackendHandle backend, Key prefix) {
        this(backend, prefix, new ConcurrentHashMap<>());
    }

    private JournalFolder(BackendHandle backend, Key prefix, Map<Key, List<JournalSegment>> packs) {
        this.backend = backend;
        this.prefix = prefix;
        this.packs = packs;
    }

    JournalFolder in(BackendHandle other) {
        return new JournalFolder(other, prefix, packs);
    }

    static boolean isPack(Key key) {
        return generationOf(key) > 0;
    }

    /** Of several files that hold a segment, every device picks the same: the latest pack. */
    static Map<JournalSegment, Key> holders(Map<Key, List<JournalSegment>> files) {
        var holders = new HashMap<JournalSegment, Key>();
        var latest = BinaryOperator.maxBy(
                Comparator.comparingLong(JournalFolder::generationOf).thenComparing(Key::path));
        files.forEach((key, segments) -> segments.forEach(segment -> holders.merge(segment, key, latest)));
        return holders;
    }

    Map<Key, List<JournalSegment>> list() throws IOException {
        return contentsOf(backend.list(prefix));
    }

    /** Leaves out a pack that cannot be read. */
    Map<Key, List<JournalSegment>> contentsOf(Collection<Key> keys) throws IOException {
        var files = new HashMap<Key, List<JournalSegment>>();
        for (Key key : keys) {
            List<JournalSegment> segments = !isPack(key)
                    ? JournalSegment.of(key).map(List::of).orElse(List.of())
                    : packs.containsKey(key)
                            ? packs.getOrDefault(key, List.of())
                            : List.copyOf(read(key).keySet());
            if (!segments.isEmpty()) {
                files.put(key, segments);
            }
        }
        return files;
    }

    /** The bytes of each segment in a file; none if the file is gone or cannot be read. */
    Map<JournalSegment, byte[]> read(Key key) throws IOException {
        var segments = new LinkedHashMap<JournalSegment, byte[]>();
        Optional<Stored> stored = backend.read(key);
        try {
            if (stored.isPresent() && isPack(key)) {
                for (StepsFormat.Packed piece :
                        StepsFormat.unpack(backend.codecs().open(stored.get().bytes()))) {
                    segments.put(
                            new JournalSegment(piece.run(), piece.first(), piece.last(), piece.parent()),
                            piece.plain());
                }
                packs.put(key, List.copyOf(segments.keySet()));
            } else if (stored.isPresent()) {
                byte[] plain = backend.codecs().open(stored.get().bytes());
                SaveFormat.check(plain);
                segments.put(JournalSegment.of(key).orElseThrow(), plain);
            }
        } catch (UnreadableException e) {
            Log.debug("A file of the history cannot be read", e);
        }
        return segments;
    }

    /** Moves the segments that have a file each into a pack. */
    void packSingles(Map<Key, List<JournalSegment>> files) throws IOException {
        repack(files.keySet().stream().filter(key -> !isPack(key)).collect(toImmutableList()), files, segment -> true);
    }

    /** Drops the segments that are not needed and merges the smaller packs, so that each step is rewritten only a few times. */
    void sweep(Map<Key, List<JournalSegment>> files, Predicate<JournalSegment> isNeeded) throws IOException {
        Map<JournalSegment, Key> holders = holders(files);
        var needed = new HashMap<Key, Long>();
        for (var file : files.entrySet()) {
            long count = file.getValue().stream()
                    .filter(segment -> isNeeded.test(segment) && file.getKey().equals(holders.get(segment)))
                    .count();
            if (count == 0) {
                delete(file.getKey());
            } else {
                needed.put(file.getKey(), count);
            }
        }
        var smallestFirst = new ArrayList<>(needed.entrySet());
        smallestFirst.sort(Map.Entry.comparingByValue());
        var merged = new ArrayList<Key>();
        long total = 0;
        for (var file : smallestFirst) {
            boolean isMostlyUnneeded = file.getValue() * 2
                    < requireNonNull(files.get(file.getKey())).size();
            if (!isPack(file.getKey())
                    || isMostlyUnneeded
                    || file.getValue() <= 2 * total
                    || needed.size() - merged.size() >= PACKS_AFTER_SWEEP) {
                merged.add(file.getKey());
                total += file.getValue();
            }
        }
        repack(merged, files, isNeeded);
    }

    private void repack(List<Key> keys, Map<Key, List<JournalSegment>> all, Predicate<JournalSegment> isNeeded)
            throws IOException {
        long generation = all.keySet().stream()
                        .mapToLong(JournalFolder::generationOf)
                        .max()
                        .orElse(0)
                + 1;
        var segments = new LinkedHashMap<JournalSegment, byte[]>();
        var replaced = new ArrayList<Key>();
        long size = 0;
        for (Key key : keys) {
            Map<JournalSegment, byte[]> held = read(key);
            if (!held.isEmpty()) {
                replaced.add(key);
                held.keySet().removeIf(isNeeded.negate());
                segments.putAll(held);
                size += held.values().stream().mapToLong(bytes -> bytes.length).sum();
            }
            if (size >= MOST_PACK_BYTES) {
                replace(replaced, segments, generation);
                size = 0;
            }
        }
        replace(replaced, segments, generation);
    }

    /** Empties both collections. */
    private void replace(List<Key> replaced, Map<JournalSegment, byte[]> segments, long generation) throws IOException {
        if (!segments.isEmpty()) {
            var pieces = new ArrayList<StepsFormat.Packed>();
            segments.forEach((at, plain) ->
                    pieces.add(new StepsFormat.Packed(at.run(), at.first(), at.last(), at.parent(), plain)));
            Key pack = prefix.child(String.format(Locale.ROOT, "pack-%012d-%016x.steps", generation, Ids.next()));
            backend.write(pack, backend.codecs().seal(StepsFormat.pack(pieces)));
            packs.put(pack, List.copyOf(segments.keySet()));
        }
        for (Key key : replaced) {
            delete(key);
        }
        replaced.clear();
        segments.clear();
    }

    private void delete(Key key) throws IOException {
        backend.delete(key);
        packs.remove(key);
    }

    /** 0 for what is no pack. */
    private static long generationOf(Key key) {
        Matcher name = PACK.matcher(key.name());
        return name.matches() ? Long.parseLong(name.group(1)) : 0;
    }
}
