package dev.kagari.core.game;

import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Lineage;
import java.util.function.LongFunction;

/** A game's place in the lineage of saves, and whether it has anything new to autosave. */
final class LineageTracker {
    enum Cause {
        PLAYER,
        HOST_MOVE,
        HOST_SETTING
    }

    private final long branch = Ids.next();
    private Lineage lineage;
    private final boolean loaded;
    private boolean played;
    private boolean changedSinceSave;
    private boolean changedSinceAutosave;

    private LineageTracker(LongFunction<Lineage> onBranch, boolean loaded) {
        lineage = onBranch.apply(branch);
        this.loaded = loaded;
    }

    static LineageTracker ofNewGame() {
        return new LineageTracker(branch -> Lineage.begin(Ids.next(), branch), false);
    }

    /** For one that was recovered or carried, and so is no continuation of its save. */
    static LineageTracker rescuedFrom(Lineage original) {
        return new LineageTracker(branch -> Lineage.begin(original.rescue(), branch), true);
    }

    static LineageTracker from(Lineage loaded) {
        return new LineageTracker(branch -> loaded, true);
    }

    /** What a host does to set a game up is not worth an autosave until the player has joined in. */
    void changed(Cause cause) {
        // A new game may well begin with a jump. After a load, a jump follows something that the player did.
        played |= cause == Cause.PLAYER || (cause == Cause.HOST_MOVE && loaded);
        changedSinceSave = true;
        changedSinceAutosave = played;
    }

    boolean needsAutosave() {
        return changedSinceAutosave;
    }

    void autosaved() {
        changedSinceAutosave = false;
    }

    /** Two saves of one state share a lineage, so that going on from either continues both. */
    Lineage ofCurrentState() {
        if (changedSinceSave) {
            lineage = lineage.next(branch);
            changedSinceSave = false;
        }
        return lineage;
    }
}
