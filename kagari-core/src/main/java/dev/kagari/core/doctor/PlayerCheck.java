package dev.kagari.core.doctor;

import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.core.pipeline.AutosaveRepair;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.ConflictedCopies;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * One player's stores, unopened, so that nothing happens in the background.
 *
 * @param areas each alone, or as the two halves of a synced store
 */
public record PlayerCheck(SaveStore store, List<List<StoreArea>> areas, TaskRunner tasks) implements AutoCloseable {
    /** Returns how many values are valid. */
    int verify(Consumer<Finding> findings) {
        new AutosaveRepair(store.autosaves(), findings).findBehind();
        Log.bestEffort("A store is unreachable, which verifying will report", () -> findConflictedCopies(findings));
        return areas.stream()
                .flatMap(List::stream)
                .mapToInt(area -> area.verify(findings))
                .sum();
    }

    boolean isSynced() {
        return areas.stream().anyMatch(copies -> copies.size() == 2);
    }

    @Override
    public void close() {
        tasks.stop();
    }

    void repair(Consumer<Finding> findings) {
        for (List<StoreArea> copies : areas) {
            copies.forEach(area -> area.clearDebris(findings));
            if (copies.size() == 2) {
                copies.get(0).repairFrom(copies.get(1), findings);
                copies.get(1).repairFrom(copies.get(0), findings);
            }
        }
        Log.bestEffort("A copy stays, which verifying will report", () -> takeInConflictedCopies(findings));
        new AutosaveRepair(store.autosaves(), findings).repair();
        try {
            store.finishPendingWork();
        } catch (IOException e) {
            Log.debug("A store is unreachable, which verifying will report", e);
        }
    }

    private void findConflictedCopies(Consumer<Finding> findings) throws IOException {
        String detail = "Another program has left this copy. A repair, or the game's next launch, takes it in.";
        for (ConflictedCopies.Copy copy : store.conflictedCopies().find()) {
            findings.accept(
                    copy.image().content() instanceof Content.Unreadable unreadable
                            ? new Finding(
                                    Finding.Kind.UNREADABLE,
                                    copy.backend().name(),
                                    copy.key().path(),
                                    unreadable.problem().describe())
                            : new Finding(
                                    Finding.Kind.CONFLICTED,
                                    copy.backend().name(),
                                    copy.key().path(),
                                    detail));
        }
        for (Key key : store.meta().conflictedCopies().keySet()) {
            findings.accept(new Finding(Finding.Kind.CONFLICTED, store.meta().storeName(), key.path(), detail));
        }
    }

    private void takeInConflictedCopies(Consumer<Finding> findings) throws IOException {
        for (ConflictedCopies.Copy copy : store.conflictedCopies().takeIn()) {
            findings.accept(new Finding(
                    Finding.Kind.REPAIRED,
                    copy.backend().name(),
                    copy.key().path(),
                    "It was a conflicted copy. Its save is now in its slot, or among the earlier saves."));
        }
        for (Key key : store.meta().takeInConflictedCopies()) {
            findings.accept(new Finding(
                    Finding.Kind.REPAIRED,
                    store.meta().storeName(),
                    key.path(),
                    "It was a conflicted copy, and is merged."));
        }
    }
}
