package dev.kagari.core.pipeline;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.pipeline.Label.Kind;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.Contention;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One branch's stored autosaves and earlier saves. Each has a key of its own with a rising number and its ID, so that
 * writing one replaces nothing, and even a damaged one has its place and its twins in other branches.
 */
public final class Shelf {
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

    private final BackendHandle depot;
    private final Key prefix;

    public Shelf(BackendHandle depot, Key prefix) {
        this.depot = depot;
        this.prefix = prefix;
    }

    BackendHandle depot() {
        return depot;
    }

    Key prefix() {
        return prefix;
    }

    /** Oldest first. */
    public List<Label> labels() throws IOException {
        return Label.among(depot.list(prefix));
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
                return new Contents(entries, deletedIn(labels, entries), Label.highest(labels));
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
        return Label.of(prefix, number, kind, id, null);
    }

    /** Keeps stored bytes until the player deletes them. False if they are kept already. */
    public boolean pin(byte[] bytes, long id, Label.Origin origin) throws IOException {
        List<Label> labels = labels();
        Optional<Label> label = labelToPin(labels, id, origin);
        if (label.isPresent()) {
            depot.write(label.get().key(), bytes);
            delete(labels.stream()
                    .filter(old ->
                            old.isOpenFork() && old.id().equals(label.get().id()))
                    .toList());
        }
        return label.isPresent();
    }

    /** Empty if one of the labels keeps it already. Devices that pin the same save give it the same ID. */
    public Optional<Label> labelToPin(List<Label> labels, long id, Label.Origin origin) {
        if (labels.stream().anyMatch(label -> label.is(Kind.GONE, id))) {
            // That copy was deleted while the save was still in a slot, which is no leave to drop the save itself.
            return labelToPin(labels, Hashing.murmur3_128().hashLong(id).asLong(), origin);
        } else if (labels.stream()
                .anyMatch(label -> label.is(Kind.KEPT, id) && (origin.isOpen() || !label.isOpenFork()))) {
            return Optional.empty();
        }
        List<Label> same = labels.stream()
                .filter(label -> label.id().equals(OptionalLong.of(id)))
                .toList();
        return Optional.of(Label.of(
                prefix, same.isEmpty() ? Label.highest(labels) + 1 : Label.highest(same), Kind.KEPT, id, origin));
    }

    /** Stores an autosave again under a higher number. */
    void renew(byte[] bytes, long id, long number) throws IOException {
        List<Label> labels = labels();
        depot.write(
                label(Math.max(number, Label.highest(labels) + 1), Kind.AUTO, id)
                        .key(),
                bytes);
        delete(labels.stream().filter(label -> label.is(Kind.AUTO, id)).toList());
    }

    /** Records for other branches that a save was deleted. Only the latest deletions are remembered. */
    void markDeleted(long id) throws IOException {
        List<Label> labels = labels();
        List<Label> markers =
                labels.stream().filter(label -> label.kind() == Kind.GONE).toList();
        if (markers.stream().noneMatch(marker -> marker.id().equals(OptionalLong.of(id)))) {
            depot.write(label(Label.highest(markers) + 1, Kind.GONE, id).key(), tombstone());
        }
        delete(markers.subList(0, Math.max(0, markers.size() + 1 - Label.MOST_MARKERS)));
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

    private void delete(List<Label> labels) throws IOException {
        for (Label label : labels) {
            depot.delete(label.key());
        }
    }
}
