package dev.kagari.web.player;

import dev.kagari.api.Divergence;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The slots as the save pages show them, and the files that go in and out of them. */
final class SavePages {
    record Listing(int manualSlots, List<SaveCard> cards, boolean forked) {}

    record Exported(String base64) {}

    record Imported(String slot) {}

    @FunctionalInterface
    private interface FileWork<T> {
        T on(Path file) throws IOException;
    }

    private final Kagari kagari;
    private List<SlotEntry> shown = List.of();
    private Set<SlotInfo> earlier = Set.of();

    SavePages(Kagari kagari) {
        this.kagari = kagari;
    }

    Listing list() throws IOException {
        boolean forked = !kagari.forks().isEmpty();
        return new Listing(
                kagari.manualSlots(), show().stream().map(SaveCard::of).toList(), forked);
    }

    /** Whether an earlier save has come from this slot that the player has not been shown or told of. */
    boolean hasNewlySetAside(Slot slot) {
        try {
            Set<SlotInfo> before = earlier;
            List<SlotEntry> entries = kagari.slots();
            earlier = earlierAmong(entries);
            return entries.stream()
                    .anyMatch(entry -> entry instanceof SlotEntry.Saved saved
                            && saved.origin() != null
                            && slot.equals(saved.origin().from())
                            && !before.contains(saved.info()));
        } catch (IOException e) {
            // The save itself has succeeded, and must not be reported as failed.
            return false;
        }
    }

    /** Where the save is now that the page shows on this slot's card. Autosaves and other tabs move and replace them. */
    Slot behind(Slot card) throws IOException {
        for (SlotEntry entry : shown) {
            Optional<Slot> now = entry.slot().equals(card) ? kagari.find(entry) : Optional.empty();
            if (now.isPresent()) {
                return now.get();
            }
        }
        throw new IllegalStateException("That save has been replaced since it was shown, so nothing was done.");
    }

    /** The newest save, even if it is damaged, which the player must then be told. */
    @Nullable
    SaveCard lastGame() throws IOException {
        List<SlotEntry> entries = show();
        Slot newest = kagari.newest().orElse(null);
        return entries.stream()
                .filter(entry -> entry.slot().equals(newest))
                .findFirst()
                .map(SaveCard::of)
                .orElse(null);
    }

    Listing delete(Slot slot) throws IOException {
        kagari.delete(slot);
        return list();
    }

    Exported export(Slot slot) throws IOException {
        return withScratchFile(file -> {
            if (kagari.exportSave(slot, file).isEmpty()) {
                throw new IllegalArgumentException(new Divergence.EmptySlot(slot).forPlayer());
            }
            return new Exported(Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        });
    }

    /** Into the first empty slot, so that no file can cost the player a save. */
    Imported importFile(String base64, GameController game) throws IOException {
        Set<Slot> used = kagari.slots().stream().map(SlotEntry::slot).collect(Collectors.toSet());
        Slot slot = IntStream.range(0, kagari.manualSlots())
                .mapToObj(Slot::manual)
                .filter(candidate -> !used.contains(candidate))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Every slot is in use. Delete a save, and import again."));
        ImportResult result = withScratchFile(
                file -> kagari.importSave(Files.write(file, Base64.getDecoder().decode(base64)), slot, false));
        if (result instanceof ImportResult.Imported) {
            Optional<Divergence> mismatch = game.mismatchOf(slot);
            if (mismatch.isPresent()) {
                kagari.delete(slot);
                throw new IllegalArgumentException(
                        mismatch.get() instanceof Divergence.OtherStory other
                                ? other.forPlayer() + " It was not imported."
                                : "This file is not a save of this game.");
            }
            return new Imported(slot.toString());
        } else if (result instanceof ImportResult.Unreadable unreadable) {
            throw new IllegalArgumentException(unreadable.problem().forPlayer());
        }
        throw new IllegalArgumentException(
                result instanceof ImportResult.Several
                        ? "The file holds several saves of another engine. Use a file that this game exported."
                        : "Another tab has just saved in that slot. Import again.");
    }

    /** Lists the slots, and takes that for what the page has on its cards. */
    List<SlotEntry> show() throws IOException {
        shown = kagari.slots();
        earlier = earlierAmong(shown);
        return shown;
    }

    private static Set<SlotInfo> earlierAmong(List<SlotEntry> entries) {
        return entries.stream()
                .flatMap(entry -> entry instanceof SlotEntry.Saved saved && saved.origin() != null
                        ? Stream.of(saved.info())
                        : Stream.empty())
                .collect(Collectors.toSet());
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
