package dev.kagari.core.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a story went from one input to the step at which it got the next, or was saved.
 *
 * @param at the index of that step in the backlog
 * @param steps how many steps it entered on the way, that one included; 0 if the input before did not move it
 * @param lead the line just before the stop
 * @param results the calls that it made to the host
 */
public record Route(
        int at, int steps, Response response, @Nullable Print lead, Stop stop, List<HostResult> results) {}
