package dev.kagari.core.tools.doctor;

import dev.kagari.api.check.Finding;
import dev.kagari.core.pipeline.AutosaveRepair;
import dev.kagari.core.player.SaveStore;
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
    /** Returns how many values are sound. */
    int verify(Consumer<Finding> findings) {
        new AutosaveRepair(store.autosaves(), findings).findBehind();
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
        new AutosaveRepair(store.autosaves(), findings).repair();
        try {
            store.finishPendingWork();
        } catch (IOException e) {
            Log.debug("A store is away, which verifying will report", e);
        }
    }
}
