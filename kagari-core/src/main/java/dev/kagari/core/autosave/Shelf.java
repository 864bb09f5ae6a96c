package dev.kagari.core.autosave;

import com.google.common.collect.Lists;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.io.Content;
import dev.kagari.core.io.Contention;
import dev.kagari.core.io.Depot;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One branch's stored autosaves and earlier saves. Each has a key of its own with a rising number and its ID, so that
 * writing one replaces nothing, and even a damaged one has its place and its twins in other branches.
 */
final class Shelf {
    private static final Pattern NAME =
            Pattern.compile("([0-9]{12,17})\\.(auto|kept|gone)(?:\\.([0-9a-f]{16}))?\\.save");
    private static final int MOST_MARKERS = 256;

    enum Kind {
        AUTO,
        /** Set aside from a manual slot, until the player deletes it. */
        KEPT,
        /** No save: it says that the one with its ID was deleted. */
        GONE
    }

    /** What a key's name says. Keys of the first layout have no ID. */
    record Label(Key key, long number, Kind kind, OptionalLong id) {}

    record Entry(Label label, Content content) implements Rotation.Item {
        @Override
        public boolean pinned() {
            return label.kind() == Kind.KEPT;
        }

        long id() {
            return label.id()
                    .orElseGet(() -> content instanceof Content.Sound sound && !pinned()
                            ? sound.envelope().lineage().id()
                            : label.key().name().hashCode());
        }
    }

    /** What a shelf holds, oldest first. */
    record Contents(List<Entry> entries, Set<Long> deleted, long highest) {}

    private final Depot depot;
    private final Key prefix;

    Shelf(Depot depot, Key prefix) {
        this.depot = depot;
        this.prefix = prefix;
    }

    Depot depot() {
        return depot;
    }

    /** Oldest first. */
    List<Label> labels() throws IOException {
        return depot.list(prefix).stream()
                .flatMap(key -> labelOf(key).stream())
                .sorted(Comparator.comparingLong(Label::number)
                        .thenComparing(label -> label.key().name()))
                .toList();
    }

    static long highest(List<Label> labels) {
        return labels.isEmpty() ? 0 : labels.get(labels.size() - 1).number();
    }

    Contents contents() throws IOException {
        return contents(labels(), new HashMap<>());
    }

    /** Reads the entries that are not yet known, and adds them to those that are. */
    Contents contents(List<Label> listed, Map<Label, Entry> known) throws IOException {
        List<Label> labels = listed;
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            known.keySet().retainAll(new HashSet<>(labels));
            List<Label> saves =
                    labels.stream().filter(label -> label.kind() != Kind.GONE).toList();
            // Newest first, since those are the least likely to go meanwhile.
            for (Label label : Lists.reverse(saves)) {
                if (!known.containsKey(label)) {
                    fetch(label).ifPresent(entry -> known.put(label, entry));
                }
            }
            // What has just gone was replaced by something that is not in this listing yet.
            List<Label> again = known.size() == saves.size() ? labels : labels();
            if (again.equals(labels)) {
                List<Entry> entries =
                        saves.stream().map(known::get).filter(Objects::nonNull).toList();
                return new Contents(entries, deletedIn(labels, entries), highest(labels));
            }
            labels = again;
        }
        throw Contention.at(prefix);
    }

    /** Empty if the key is gone. */
    Optional<Entry> fetch(Label label) {
        try {
            Optional<Stored> stored = depot.read(label.key());
            return stored.map(same -> new Entry(label, Content.of(stored, depot.codecs())));
        } catch (IOException e) {
            return Optional.of(new Entry(label, Content.inaccessible(e)));
        }
    }

    Label label(long number, Kind kind, long id) {
        String name = String.format(
                Locale.ROOT, "%012d.%s.%016x.save", number, kind.name().toLowerCase(Locale.ROOT), id);
        return new Label(prefix.child(name), number, kind, OptionalLong.of(id));
    }

    /** Records for other branches that a save was deleted. Only the latest deletions are remembered. */
    void markDeleted(long id) throws IOException {
        List<Label> labels = labels();
        List<Label> markers =
                labels.stream().filter(label -> label.kind() == Kind.GONE).toList();
        if (markers.stream().noneMatch(marker -> marker.id().equals(OptionalLong.of(id)))) {
            depot.write(label(highest(markers) + 1, Kind.GONE, id).key(), tombstone());
        }
        for (Label old : markers.subList(0, Math.max(0, markers.size() + 1 - MOST_MARKERS))) {
            depot.delete(old.key());
        }
    }

    byte[] tombstone() throws IOException {
        return depot.codecs().seal(SaveFormat.tombstone());
    }

    private static Set<Long> deletedIn(List<Label> labels, List<Entry> entries) {
        return Stream.concat(
                        labels.stream().filter(label -> label.kind() == Kind.GONE),
                        entries.stream()
                                .filter(entry -> entry.content() instanceof Content.Gone)
                                .map(Entry::label))
                .flatMap(label -> label.id().stream().boxed())
                .collect(Collectors.toSet());
    }

    private static Optional<Label> labelOf(Key key) {
        Matcher name = NAME.matcher(key.name());
        if (!name.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Label(
                key,
                Long.parseLong(name.group(1)),
                Kind.valueOf(name.group(2).toUpperCase(Locale.ROOT)),
                name.group(3) == null
                        ? OptionalLong.empty()
                        : OptionalLong.of(HexFormat.fromHexDigitsToLong(name.group(3)))));
    }
}
