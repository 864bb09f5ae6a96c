package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Repairs each branch from the others. It removes no sound save, since the game may keep more than this wiring says. */
public final class Mender {
    private final Autosaves autosaves;
    private final Consumer<Finding> findings;

    public Mender(Autosaves autosaves, Consumer<Finding> findings) {
        this.autosaves = autosaves;
        this.findings = findings;
    }

    /** Names the branches that {@link #mend} would bring up to date, and changes nothing. */
    public void findBehind() {
        Overview overview = autosaves.survey();
        Copy newest = overview.slots().get(Slot.auto(0));
        if (newest != null && newest.content() instanceof Content.Sound) {
            for (Branch branch : autosaves.branches()) {
                if (isFed(branch) && overview.lacks(branch, newest.id()) && isDurable(branch)) {
                    tell(
                            Finding.Kind.BEHIND,
                            branch,
                            branch.prefix(),
                            "It lacks the newest autosave, which a repair would give it.");
                }
            }
        }
    }

    public void mend() {
        Overview overview = autosaves.look();
        Map<Slot, Copy> slots = overview.slots();
        List<Copy> sound = slots.values().stream()
                .filter(copy -> copy.content() instanceof Content.Sound)
                .sorted(Comparator.comparingLong(Copy::number))
                .toList();

        for (Branch branch : autosaves.branches()) {
            try {
                if (!overview.absent().containsKey(branch) && isDurable(branch)) {
                    replaceDamaged(branch, sound);
                    Copy newest = slots.get(Slot.auto(0));
                    if (isFed(branch) && newest != null) {
                        catchUp(branch, newest, sound);
                    }
                }
            } catch (IOException | UnreadableException e) {
                tell(Finding.Kind.FAILED, branch, branch.prefix(), "It could not be repaired. " + e.getMessage());
            }
        }
    }

    private boolean isFed(Branch branch) {
        return autosaves.pipeline().waiting().containsKey(branch);
    }

    private static boolean isDurable(Branch branch) {
        try {
            return branch.shelf().depot().isDurable();
        } catch (IOException away) {
            return false;
        }
    }

    private void replaceDamaged(Branch branch, List<Copy> sound) throws IOException, UnreadableException {
        for (Shelf.Entry entry : branch.shelf().contents().entries()) {
            for (Copy copy : sound) {
                if (entry.content().isDamaged() && copy.id() == entry.id()) {
                    write(copy, branch, entry.label().key(), "It was damaged");
                }
            }
        }
    }

    /** A branch with a timing of its own skips saves by design, so only one that lacks the newest is behind. */
    private void catchUp(Branch branch, Copy newest, List<Copy> sound) throws IOException, UnreadableException {
        Set<Long> held = branch.shelf().contents().entries().stream()
                .map(Shelf.Entry::id)
                .collect(Collectors.toSet());
        if (held.contains(newest.id())) {
            return;
        }
        List<Copy> autosaved = sound.stream().filter(copy -> !copy.pinned()).toList();
        List<Copy> expired = Rotation.of(autosaved, branch.keep()).expired();
        for (Copy copy : autosaved) {
            if (!held.contains(copy.id()) && !expired.contains(copy)) {
                write(
                        copy,
                        branch,
                        branch.shelf()
                                .label(copy.number(), Label.Kind.AUTO, copy.id())
                                .key(),
                        "It was missing");
            }
        }
    }

    /** Through this branch's own transforms and codecs. */
    private void write(Copy copy, Branch branch, Key key, String why) throws IOException, UnreadableException {
        BackendHandle source = copy.branch().shelf().depot();
        Optional<Stored> stored = source.read(requireNonNull(copy.key()));
        if (stored.isPresent()) {
            FullSave save = SaveFormat.decode(source.codecs().open(stored.get().bytes()));
            branch.shelf().depot().write(key, branch.packer().pack(save));
            tell(
                    Finding.Kind.REPAIRED,
                    branch,
                    key,
                    why + ", and is now a copy from \"" + copy.branch().name() + "\".");
        }
    }

    private void tell(Finding.Kind kind, Branch branch, Key key, String detail) {
        findings.accept(new Finding(kind, branch.shelf().depot().name(), key.path(), detail));
    }
}
