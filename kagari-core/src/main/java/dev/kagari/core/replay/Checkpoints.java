package dev.kagari.core.replay;

import dev.kagari.api.story.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Snapshots of one playthrough for going back: a bounded number, close together near the present. */
final class Checkpoints {
    private static final int LIMIT = 48;

    record Checkpoint(Progress progress, Snapshot snapshot) {
        int index() {
            return progress.index();
        }
    }

    private final List<Checkpoint> kept;

    Checkpoints() {
        this(List.of());
    }

    private Checkpoints(List<Checkpoint> kept) {
        this.kept = new ArrayList<>(kept);
    }

    /** A copy without those past a step. */
    Checkpoints upTo(int index) {
        int count = kept.size();
        while (count > 0 && kept.get(count - 1).index() > index) {
            count--;
        }
        return new Checkpoints(kept.subList(0, count));
    }

    Optional<Checkpoint> newest() {
        return kept.isEmpty() ? Optional.empty() : Optional.of(kept.get(kept.size() - 1));
    }

    int newestIndex() {
        return kept.isEmpty() ? -1 : kept.get(kept.size() - 1).index();
    }

    boolean hasOneAtOrBefore(int index) {
        return !kept.isEmpty() && kept.get(0).index() <= index;
    }

    /** Lets go of the backlogs that they hold. */
    void forgetSteps() {
        kept.replaceAll(old -> new Checkpoint(old.progress().keeping(0), old.snapshot()));
    }

    void add(Checkpoint checkpoint) {
        kept.add(checkpoint);
        if (kept.size() > LIMIT) {
            kept.remove(leastMissed(checkpoint.index()));
        }
    }

    /** The one that leaves the smallest gap for its distance from the present. */
    private int leastMissed(int now) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int i = 0; i < kept.size() - 1; i++) {
            int gap = kept.get(i + 1).index() - (i == 0 ? -1 : kept.get(i - 1).index());
            double cost = (double) gap / (now - kept.get(i).index() + 1);
            if (cost < least) {
                least = cost;
                best = i;
            }
        }
        return best;
    }
}
