package dev.kagari.core.sync;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.backport.Patterns;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.ManualSlotFile;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotNames;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a save that was put back from a backup, which syncing would otherwise replace as out of date. To tell it from
 * one that is merely behind, each device records on the remote what it held after its last round.
 */
public final class RestoredBackups {
    private static final Pattern LINE = Pattern.compile("(\\S+) ([0-9a-f]{16}) ([0-9]{1,18})");

    /** The parts of a player's store that are watched. {@code manual} is null if the manual slots are elsewhere. */
    public record Folders(Key autosaves, @Nullable Key manual) {}

    private final ReplicaPair pair;
    private final Folders folders;
    private final AutosaveFolder earlier;

    /** The write that each manual slot held. For the autosaves, the count is the newest one's number. */
    private final Map<String, Stamp.Mark> held = new TreeMap<>();

    private Map<String, Stamp.Mark> recorded = Map.of();
    private boolean isRead;

    RestoredBackups(ReplicaPair pair, Folders folders) {
        this.pair = pair;
        this.folders = folders;
        earlier = new AutosaveFolder(pair.local(), folders.autosaves);
    }

    /** Before a round. {@code record} is this device's key on the remote. */
    void keep(Key record, SyncStep.Round round) throws IOException {
        if (!isRead) {
            pair.remote().read(record).ifPresent(stored -> parse(new String(stored.bytes(), UTF_8)));
            recorded = Map.copyOf(held);
            isRead = true;
        }
        for (ManualSlotFile file : localSlots(round)) {
            Stamp.Mark before = held.get(file.slot().toString());
            StoredSave now = file.value().filter(StoredSave::isReadable).orElse(null);
            if (before != null && now != null && !now.stamp().covers(before) && isSuperseded(file, now)) {
                setAside(now, file.slot());
            }
        }
        Stamp.Mark newest = held.get(Slot.auto(0).toString());
        if (round.isThorough()
                && newest != null
                && highest(earlier.keys())
                        < Math.min(newest.count(), highest(SaveKey.among(round.remoteUnder(folders.autosaves))))) {
            for (StoredSave save : Lists.reverse(earlier.read()).stream()
                    .filter(save -> save.is(SaveKey.Kind.AUTO) && save.isReadable())
                    .limit(1)
                    .collect(toImmutableList())) {
                setAside(save, Slot.auto(0));
            }
        }
    }

    /** After a round that has succeeded. */
    void record(Key record, SyncStep.Round round) throws IOException {
        for (ManualSlotFile file : localSlots(round)) {
            file.value()
                    .ifPresent(save ->
                            held.put(file.slot().toString(), save.stamp().own()));
        }
        long newest = highest(earlier.keys());
        if (newest > 0) {
            held.put(Slot.auto(0).toString(), new Stamp.Mark(0, newest));
        }
        if (!held.equals(recorded)) {
            pair.remote()
                    .write(
                            record,
                            held.entrySet().stream()
                                    .map(entry -> entry.getKey() + " "
                                            + Hex.of(entry.getValue().writer()) + " "
                                            + entry.getValue().count() + "\n")
                                    .collect(joining())
                                    .getBytes(UTF_8));
            recorded = Map.copyOf(held);
        }
    }

    private void parse(String text) {
        Patterns.findAll(LINE, text)
                .forEach(line -> held.put(
                        line.group(1), new Stamp.Mark(Hex.parse(line.group(2)), Long.parseLong(line.group(3)))));
    }

    private List<ManualSlotFile> localSlots(SyncStep.Round round) throws IOException {
        Key folder = folders.manual;
        var files = new ArrayList<ManualSlotFile>();
        if (folder != null) {
            for (Slot slot :
                    round.isThorough() ? ManualSlotFile.slotsAmong(pair.local().list(folder)) : round.written()) {
                files.add(new ManualSlotFile(pair.local(), folder, slot, true).read(List.of()));
            }
        }
        return files;
    }

    private boolean isSuperseded(ManualSlotFile file, StoredSave own) throws IOException {
        return new ManualSlotFile(pair.remote(), requireNonNull(folders.manual), file.slot(), true)
                .read(List.of())
                .value()
                .filter(theirs -> theirs.id() != own.id()
                        && (theirs.stamp().covers(own.stamp().own())
                                || theirs.content().continues(own.content())))
                .isPresent();
    }

    private void setAside(StoredSave save, Slot slot) throws IOException {
        Optional<SaveImage> image = save.source().read();
        if (image.isPresent()
                && earlier.keep(image.get().stored(), save.id(), new SaveKey.Origin(slot, SaveKey.Cause.RESTORED))) {
            pair.local()
                    .listeners()
                    .warn(
                            Warning.Kind.FORKED,
                            String.format(
                                    "%s was put back from a backup, and \"%s\" has a newer one. Both saves are kept, so pick the one to go on with.",
                                    slot.kind() == Slot.Kind.AUTO
                                            ? "The autosave"
                                            : "The save in " + SlotNames.label(slot),
                                    pair.remote().name()));
        }
    }

    private static long highest(List<SaveKey> keys) {
        return SaveKey.highest(keys.stream().filter(key -> key.kind() == SaveKey.Kind.AUTO));
    }
}
