package dev.kagari.core.tools.doctor;

import dev.kagari.api.check.Finding;
import dev.kagari.core.pipeline.Mender;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * One player's stores, unopened, so that nothing happens in the background.
 *
 * @param areas each alone, or as the two halves of a synced store
 */
public record Patient(SaveStore store, List<List<Area>> areas, TaskRunner crew) implements AutoCloseable {
    /** Returns how many values are sound. */
    int verify(Consumer<Finding> findings) {
        new Mender(store.autosaves(), findings).findBehind();
        return areas.stream()
                .flatMap(List::stream)
                .mapToInt(area -> area.verify(findings))
                .sum();
    }

    boolean isSynced() {
        return areas.stream().anyMatch(halves -> halves.size() == 2);
    }

    @Override
    public void close() {
        crew.dismiss();
    }

    void repair(Consumer<Finding> findings) {
        for (List<Area> halves : areas) {
            halves.forEach(area -> area.clearDebris(findings));
            if (halves.size() == 2) {
                halves.get(0).mendFrom(halves.get(1), findings);
                halves.get(1).mendFrom(halves.get(0), findings);
            }
        }
        new Mender(store.autosaves(), findings).mend();
        try {
            store.settle();
        } catch (IOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "A store is away, which verifying will report", e);
        }
    }
}
