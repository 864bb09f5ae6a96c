package dev.kagari.core.sync;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.sync.Move;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings one branch's autosaves and earlier saves level. A key's content does not change, so only a thorough round reads one again. */
public final class ShelfSync implements Section {
    private final Halves halves;
    private final Key shelf;
    private final ShelfMerge merge;
    private final Map<Key, Shelved> known = new HashMap<>();
    private final Map<Key, byte[]> fetched = new HashMap<>();

    public ShelfSync(Halves halves, Key shelf, int keep) {
        this.halves = halves;
        this.shelf = shelf;
        // A shelf that takes no autosaves here may take them on another device.
        merge = new ShelfMerge(shelf, keep == 0 ? Integer.MAX_VALUE : keep);
    }

    @Override
    public void sync(Round round) throws IOException {
        if (round.isThorough()) {
            known.clear();
        }
        try {
            List<Label> remoteLabels = withIds(halves.remote(), round.remoteUnder(shelf));
            List<Shelved> here =
                    read(halves.local(), withIds(halves.local(), halves.local().list(shelf)));
            mend(here, remoteLabels);
            if (round.isThorough()) {
                mendNewest(here, remoteLabels);
            }
            List<Shelved> there = read(halves.remote(), remoteLabels);
            List<Shelved> wanted = merge.wanted(here, there);
            known.keySet().retainAll(keysOf(wanted));
            // The local half first, so that a remote which is full still delivers.
            level(halves.local(), here, wanted);
            level(halves.remote(), there, wanted);
        } finally {
            fetched.clear();
        }
    }

    /** A half gives up only what it holds a replacement for. */
    private void level(BackendHandle half, List<Shelved> held, List<Shelved> wanted) throws IOException {
        Set<Key> present = keysOf(held);
        // The sides of a fork first, so that no crash leaves one of them an ordinary autosave.
        List<Shelved> missing = Lists.reverse(wanted).stream()
                .filter(entry -> !present.contains(entry.label().key()))
                .sorted(Comparator.comparing(entry -> !entry.pinned()))
                .toList();
        var holds = new ArrayList<>(held);
        var forked = new LinkedHashSet<Slot>();
        try {
            for (Shelved entry : missing) {
                if (copy(entry, half, holds)
                        && half.equals(halves.local())
                        && entry.label().isOpenFork()) {
                    forked.add(requireNonNull(entry.label().origin()).slot());
                }
            }
        } finally {
            forked.forEach(halves::warnOfFork);
        }
        Set<Key> needed = keysOf(merge.needed(holds));
        for (Shelved entry : holds) {
            Key key = entry.label().key();
            if (!needed.contains(key)) {
                keepBytesIfSource(key, wanted, half);
                half.delete(key);
            }
        }
    }

    private boolean copy(Shelved entry, BackendHandle half, List<Shelved> holds) throws IOException {
        Optional<byte[]> bytes = bytesOf(entry);
        if (bytes.isEmpty()) {
            // The game has replaced it meanwhile, which calls for another round.
            return false;
        }
        half.write(entry.label().key(), bytes.get());
        Label label = entry.label();
        if (label.kind() == Label.Kind.GONE) {
            halves.moved(half, Move.What.DELETION);
        } else if (entry.id() != Shelved.PLACEHOLDER && holds.stream().noneMatch(other -> other.id() == entry.id())) {
            Label.Origin origin = label.origin();
            boolean isAutosave =
                    !entry.pinned() || (origin != null && origin.slot().kind() == Slot.Kind.AUTO);
            halves.moved(
                    half,
                    isAutosave ? Move.What.AUTOSAVE : Move.What.SET_ASIDE,
                    isAutosave || origin == null ? null : origin.slot(),
                    entry.content());
        }
        return holds.add(entry);
    }

    /** The remote half may yet need it under another name. */
    private void keepBytesIfSource(Key key, List<Shelved> wanted, BackendHandle half) throws IOException {
        if (half.equals(halves.local()) && wanted.stream().anyMatch(entry -> key.equals(entry.source()))) {
            half.read(key).ifPresent(stored -> fetched.put(key, stored.bytes()));
        }
    }

    private Optional<byte[]> bytesOf(Shelved entry) throws IOException {
        Key source = entry.source();
        if (source == null) {
            return Optional.of(halves.local().codecs().seal(SaveFormat.tombstone()));
        } else if (fetched.containsKey(source)) {
            return Optional.of(fetched.get(source));
        }
        return halves.local().read(source).map(Stored::bytes);
    }

    private List<Shelved> read(BackendHandle half, List<Label> labels) throws IOException {
        var entries = new ArrayList<Shelved>();
        for (Label label : labels) {
            if (label.kind() == Label.Kind.GONE) {
                entries.add(Shelved.tombstone(label));
            } else if (known.containsKey(label.key())) {
                entries.add(known.get(label.key()));
            } else {
                fetch(half, label).ifPresent(entries::add);
            }
        }
        return entries;
    }

    private Optional<Shelved> fetch(BackendHandle half, Label label) throws IOException {
        Optional<Stored> stored = half.read(label.key());
        return stored.map(found -> {
            var entry = new Shelved(
                    label,
                    Content.of(stored, half.codecs()),
                    StampFormat.read(found.bytes(), LocalHalf.AUTOSAVES),
                    label.key());
            if (half.equals(halves.local())) {
                known.put(label.key(), entry);
            } else {
                fetched.put(label.key(), found.bytes());
            }
            return entry;
        });
    }

    /** A damaged local copy gives way to a sound remote one. */
    private void mend(List<Shelved> here, List<Label> remoteLabels) throws IOException {
        for (int i = 0; i < here.size(); i++) {
            Label label = here.get(i).label();
            if (here.get(i).content().isDamaged() && remoteLabels.contains(label)) {
                Optional<Shelved> other =
                        fetch(halves.remote(), label).filter(entry -> entry.content() instanceof Content.Sound);
                if (other.isPresent()) {
                    halves.local().write(label.key(), requireNonNull(fetched.get(label.key())));
                    halves.moved(
                            halves.local(),
                            Move.What.AUTOSAVE,
                            null,
                            other.get().content());
                    known.put(label.key(), other.get());
                    here.set(i, other.get());
                }
            }
        }
    }

    /** Of the remote's copies only the one that a new device would load is read again, since each costs a download. */
    private void mendNewest(List<Shelved> here, List<Label> remoteLabels) throws IOException {
        Optional<Shelved> newest = Lists.reverse(here).stream()
                .filter(Shelved::isSoundAutosave)
                .findFirst()
                .filter(save -> remoteLabels.contains(save.label()));
        if (newest.isPresent()
                && Content.of(
                                halves.remote().read(newest.get().label().key()),
                                halves.remote().codecs())
                        .isDamaged()) {
            copy(newest.get(), halves.remote(), new ArrayList<>());
        }
    }

    /** Keys of the first layout are renamed, since two devices may have different saves under one of them. */
    private List<Label> withIds(BackendHandle half, List<Key> keys) throws IOException {
        var labels = new LinkedHashSet<Label>();
        for (Label label : Label.among(keys)) {
            Optional<Stored> old = label.id().isPresent() ? Optional.empty() : half.read(label.key());
            if (old.isPresent()) {
                Label renamed = label.identified(old.get().bytes(), Content.of(old, half.codecs()));
                half.write(renamed.key(), old.get().bytes());
                half.delete(label.key());
                labels.add(renamed);
            } else if (label.id().isPresent()) {
                labels.add(label);
            }
        }
        return List.copyOf(labels);
    }

    private static Set<Key> keysOf(List<Shelved> entries) {
        return entries.stream().map(entry -> entry.label().key()).collect(Collectors.toSet());
    }
}
