package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.StoredSave;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Repairs each branch from the others. It removes no readable save, since the game may keep more than this wiring says. */
public record AutosaveRepair(Autosaves autosaves, Consumer<Finding> findings) {
    /** Names the branches that {@link #repair} would bring up to date, and changes nothing. */
    public void findBehind() {
        AutosaveListing listing = autosaves.readBranches(branch -> branch.folder()::read);
        AutosaveListing.Entry newest = listing.slots().get(Slot.auto(0));
        for (Branch branch : autosaves.branches()) {
            if (newest != null
                    && newest.save().isReadable()
                    && isBehind(branch, listing, newest)
                    && isDurable(branch)) {
                report(
                        Finding.Kind.BEHIND,
                        branch,
                        branch.folder().prefix(),
                        "It lacks the newest autosave, which a repair would give it.");
            }
        }
    }

    public void repair() {
        AutosaveListing listing = autosaves.listing();
        AutosaveListing.Entry newest = listing.slots().get(Slot.auto(0));
        List<AutosaveListing.Entry> readable = listing.slots().values().stream()
                .filter(entry -> entry.save().isReadable())
                .sorted(Comparator.comparingLong(entry -> entry.save().key().number()))
                .collect(toImmutableList());
        for (Branch branch : autosaves.branches()) {
            List<StoredSave> held = listing.storedIn(branch).orElse(null);
            try {
                if (held != null && isDurable(branch)) {
                    replaceDamaged(branch, held, readable);
                    if (newest != null && isBehind(branch, listing, newest)) {
                        catchUp(branch, held, readable);
                    }
                }
            } catch (IOException | UnreadableException e) {
                report(
                        Finding.Kind.FAILED,
                        branch,
                        branch.folder().prefix(),
                        "It could not be repaired. " + e.getMessage());
            }
        }
    }

    /** A branch with a timing of its own skips saves by design, so only one that lacks the newest is behind. */
    private boolean isBehind(Branch branch, AutosaveListing listing, AutosaveListing.Entry newest) {
        return autosaves.pipeline().waiting().containsKey(branch)
                && listing.storedIn(branch).filter(held -> lacks(held, newest)).isPresent();
    }

    private static boolean lacks(List<StoredSave> held, AutosaveListing.Entry entry) {
        return held.stream().noneMatch(save -> save.id() == entry.save().id());
    }

    private static boolean isDurable(Branch branch) {
        try {
            return branch.folder().backend().isDurable();
        } catch (IOException away) {
            return false;
        }
    }

    private void replaceDamaged(Branch branch, List<StoredSave> held, List<AutosaveListing.Entry> readable)
            throws IOException, UnreadableException {
        for (StoredSave save : held) {
            for (AutosaveListing.Entry entry : readable) {
                if (save.content().isDamaged() && entry.save().id() == save.id()) {
                    copy(entry, branch, save.key(), "It was damaged");
                }
            }
        }
    }

    private void catchUp(Branch branch, List<StoredSave> held, List<AutosaveListing.Entry> readable)
            throws IOException, UnreadableException {
        List<AutosaveListing.Entry> autosaved = readable.stream()
                .filter(entry -> entry.save().is(SaveKey.Kind.AUTO))
                .collect(toImmutableList());
        List<StoredSave> obsolete = branch.rule()
                .classify(autosaved.stream().map(AutosaveListing.Entry::save).collect(toImmutableList()))
                .obsolete();
        for (AutosaveListing.Entry entry : autosaved) {
            if (lacks(held, entry) && !obsolete.contains(entry.save())) {
                copy(
                        entry,
                        branch,
                        branch.writer()
                                .keyOf(entry.save().id(), entry.save().key().number()),
                        "It was missing");
            }
        }
    }

    /** Through the branch's own transforms and codecs. */
    private void copy(AutosaveListing.Entry from, Branch branch, SaveKey key, String why)
            throws IOException, UnreadableException {
        Optional<SaveImage> image = autosaves.read(from);
        if (image.isPresent()) {
            branch.writer()
                    .writeCopy(
                            key,
                            branch.serializer().serialize(image.get().decode()),
                            branch.folder().read());
            report(
                    Finding.Kind.REPAIRED,
                    branch,
                    key.path(),
                    why + ", and is now a copy from \"" + from.branch().name() + "\".");
        }
    }

    private void report(Finding.Kind kind, Branch branch, Key key, String detail) {
        findings.accept(new Finding(kind, branch.folder().backend().name(), key.path(), detail));
    }
}
