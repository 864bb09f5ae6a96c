package dev.kagari.core.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a story went from one input to the step at which it got the next, or was saved.
 *
 * @param at the index of that step in the backlog
 * @param steps how many steps it entered on the way, that one included; 0 if the input before did not move it
 * @param leads the lines just before the stop, nearest first: two, since the last is often a prompt that recurs
 * @param lines those that the player was shown on the way, up to {@link #MOST_LINES} last ones; none in a save that
 *     keeps no text
 * @param results the calls that it made to the host
 * @param draws its random draws, if the engine reports them
 */
public record Segment(
        int at,
        int steps,
        Response response,
        List<TextFingerprint> leads,
        Stop stop,
        List<Caption> lines,
        List<HostResult> results,
        List<RecordedDraw> draws) {
    public static final int LEADS = 2;
    public static final int MOST_LINES = 10_000;

    public Segment endingAt(Stop same) {
        return new Segment(at, steps, response, leads, same, lines, results, draws);
    }

    /** How many of its steps are lines. */
    public int lineCount() {
        return stop instanceof Stop.Line ? steps : Math.max(0, steps - 1);
    }

    /** The line just before the stop, if that step was a line. */
    public @Nullable TextFingerprint lead() {
        return leads.isEmpty() ? null : leads.get(0);
    }
}
