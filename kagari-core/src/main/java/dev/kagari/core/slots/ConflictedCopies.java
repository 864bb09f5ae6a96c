package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.backport.Patterns;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes in the saves that other programs have left under names of their own, as a sync tool does when two devices have
 * changed one file. A save is known by its content. Its name says only which slot it was meant for.
 */
public record ConflictedCopies(
        ManualSlots manual, AutosaveFolder earlier, Key manualFolder, List<AutosaveFolder> autosaves) {
    /** Most tools add to the name, and some put words before it. */
    private static final List<Pattern> SLOT_IN_NAME = List.of(
            Pattern.compile("^(" + SlotNames.PATTERN + ")(?![0-9a-z])"),
            Pattern.compile("(?<![0-9a-z])(" + SlotNames.PATTERN + ")\\.save"));

    /** A file of Kagari's under a name that Kagari did not give it. */
    public record Copy(
            BackendHandle backend,
            Key key,
            SaveImage image,
            @Nullable AutosaveFolder folder) {
        /** The manual slots that its name may mean, the likeliest first. */
        public Stream<Slot> slotsInName() {
            return folder != null
                    ? Stream.empty()
                    : SLOT_IN_NAME.stream()
                            .flatMap(pattern -> Patterns.findAll(pattern, key.name()).stream())
                            .map(found -> SlotNames.parse(found.group(1)));
        }
    }

    public List<Copy> find() throws IOException {
        return find(earlier.backend(), manualFolder, autosaves);
    }

    /** It changes nothing. */
    public static List<Copy> find(BackendHandle home, Key manualFolder, List<AutosaveFolder> autosaves)
            throws IOException {
        var copies = new ArrayList<Copy>();
        collect(home, manualFolder, null, copies);
        for (AutosaveFolder folder : autosaves) {
            collect(folder.backend(), folder.prefix(), folder, copies);
        }
        return copies;
    }

    /** Leaves those that cannot be read, since the tool may still be writing them. Returns the others. */
    public List<Copy> takeIn() throws IOException {
        List<Copy> sound = find().stream()
                .filter(copy -> !(copy.image.content() instanceof Content.Unreadable))
                .collect(toImmutableList());
        for (Copy copy : sound) {
            // A delete gives way to a save that it did not know of, so a tombstone's copy has nothing to add.
            if (copy.image.content() instanceof Content.Valid) {
                store(copy);
            }
            copy.backend.delete(copy.key);
        }
        return sound;
    }

    private static void collect(BackendHandle backend, Key prefix, @Nullable AutosaveFolder folder, List<Copy> copies)
            throws IOException {
        for (Key key : backend.scan(prefix)) {
            if ((folder == null ? ManualSlotFile.slotOf(key) : SaveKey.parse(key)).isEmpty()) {
                SaveImage image = backend.read(key)
                        .map(stored -> new SaveImage(stored.bytes(), backend.codecs(), AutosaveFolder.STAMP_PLACE))
                        .orElse(null);
                if (image != null && !image.content().isForeign()) {
                    copies.add(new Copy(backend, key, folder == null ? image : folder.completed(image), folder));
                }
            }
        }
    }

    private void store(Copy copy) throws IOException {
        byte[] bytes = copy.image.stored();
        AutosaveFolder folder = copy.folder;
        Optional<Slot> slot = copy.slotsInName().filter(manual::has).findFirst();
        Optional<SaveKey> original = folder == null
                ? Optional.empty()
                : Patterns.findAll(SaveKey.STEM, copy.key.name()).stream()
                        .findFirst()
                        .flatMap(name -> SaveKey.parse(folder.prefix().child(name.group() + ".save")));
        if (slot.isPresent()) {
            manual.takeIn(slot.get(), bytes);
        } else if (folder == null || original.isEmpty() || !restore(copy, folder, original.get())) {
            if (requireNonNullElse(folder, earlier)
                    .keep(bytes, copy.image.stamp().own().id(), null)) {
                copy.backend
                        .listeners()
                        .warn(
                                Warning.Kind.SET_ASIDE,
                                "Another program left a save in the folder of saves. It is kept among the earlier saves.");
            }
        }
    }

    /** False if the autosave's own key holds something else. */
    private static boolean restore(Copy copy, AutosaveFolder folder, SaveKey key) throws IOException {
        Optional<Content> held = folder.fetch(key).map(StoredSave::content);
        if (held.isEmpty() || held.get().isDamaged()) {
            folder.backend().write(key.path(), copy.image.stored());
            return true;
        }
        return held.get().continues(copy.image.content());
    }
}
