package dev.kagari.web.player;

import dev.kagari.api.Divergence;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The slots as the save pages show them, and the files that go in and out of them. */
final class SavePages {
    /**
     * A slot in use.
     *
     * @param thumbnail a PNG file in base64
     * @param problem why it cannot be read, in which case the rest is empty
     */
    record Card(
            String slot,
            @Nullable String time,
            @Nullable String speaker,
            String text,
            @Nullable String thumbnail,
            @Nullable String problem) {}

    record Listing(int manualSlots, List<Card> cards) {}

    record Exported(String base64) {}

    record Imported(String slot, List<String> notes) {}

    @FunctionalInterface
    private interface FileWork<T> {
        T on(Path file) throws IOException;
    }

    private final Kagari kagari;
    private List<SlotEntry> shown = List.of();

    SavePages(Kagari kagari) {
        this.kagari = kagari;
    }

    Listing list() throws IOException {
        shown = kagari.slots();
        return new Listing(
                kagari.manualSlots(), shown.stream().map(SavePages::card).toList());
    }

    /** Where the save is now that the page shows on this slot's card. Autosaves and other tabs move and replace them. */
    Slot behind(Slot card) throws IOException {
        for (SlotEntry entry : shown) {
            Optional<Slot> now = entry.slot().equals(card) ? kagari.find(entry) : Optional.empty();
            if (now.isPresent()) {
                return now.get();
            }
        }
        throw new IllegalStateException(
                "That save has been replaced since it was shown, so nothing was done. Open the load page to see what is there now.");
    }

    /** The newest autosave, even if it is damaged, which the player must then be told. */
    @Nullable
    Card lastGame() throws IOException {
        shown = kagari.slots();
        return shown.stream()
                .filter(entry -> entry.slot().kind() == Slot.Kind.AUTO)
                .findFirst()
                .map(SavePages::card)
                .orElse(null);
    }

    Listing delete(Slot slot) throws IOException {
        kagari.delete(slot);
        return list();
    }

    Exported export(Slot slot) throws IOException {
        return withScratchFile(file -> {
            if (kagari.exportSave(slot, file).isEmpty()) {
                throw new IllegalArgumentException(new Divergence.EmptySlot(slot).describe());
            }
            return new Exported(Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        });
    }

    /** Into the first empty slot, so that no file can cost the player a save. */
    Imported importFile(String base64) throws IOException {
        Set<Slot> used = kagari.slots().stream().map(SlotEntry::slot).collect(Collectors.toSet());
        Slot slot = IntStream.range(0, kagari.manualSlots())
                .mapToObj(Slot::manual)
                .filter(candidate -> !used.contains(candidate))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Every slot is in use. Delete a save, and import again."));
        ImportResult result = withScratchFile(
                file -> kagari.importSave(Files.write(file, Base64.getDecoder().decode(base64)), slot, false));
        if (result instanceof ImportResult.Imported imported) {
            return new Imported(slot.toString(), imported.notes());
        } else if (result instanceof ImportResult.Unreadable unreadable) {
            throw new IllegalArgumentException(unreadable.problem().describe());
        }
        throw new IllegalArgumentException(
                result instanceof ImportResult.Several
                        ? "The file holds several saves of another engine. Use a file that this game exported."
                        : "Another tab has just saved in that slot. Import again.");
    }

    private static Card card(SlotEntry entry) {
        String slot = entry.slot().toString();
        if (entry instanceof SlotEntry.Unreadable unreadable) {
            return new Card(slot, null, null, "", null, unreadable.problem().describe());
        }
        SlotInfo info = ((SlotEntry.Saved) entry).info();
        Thumbnail picture = info.thumbnail();
        return new Card(
                slot,
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()),
                info.speaker(),
                info.text(),
                picture == null ? null : Base64.getEncoder().encodeToString(picture.png()),
                null);
    }

    private static <T> T withScratchFile(FileWork<T> work) throws IOException {
        Path folder = Files.createTempDirectory("kagari");
        Path file = folder.resolve("game.save");
        try {
            return work.on(file);
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }
}
