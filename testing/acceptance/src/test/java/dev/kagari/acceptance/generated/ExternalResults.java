package dev.kagari.acceptance.generated;

import dev.kagari.api.Start;
import dev.kagari.api.Value;

/** What the game's external function returns: no number twice, so that each shows which call it came from. */
final class ExternalResults {
    private static final int BEFORE = 10_000;
    private static final int AFTER = 20_000;

    private int last;

    private ExternalResults(int last) {
        this.last = last;
    }

    static ExternalResults beforePatch() {
        return new ExternalResults(BEFORE);
    }

    static ExternalResults afterPatch() {
        return new ExternalResults(AFTER);
    }

    static boolean isFromBeforePatch(long result) {
        return result > BEFORE && result <= AFTER;
    }

    int next() {
        return ++last;
    }

    Start start(long seed) {
        return Start.seeded(seed).withFunction(InkWriter.EXTERNAL, arguments -> Value.of(next()));
    }
}
