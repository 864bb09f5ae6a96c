package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.util.List;

/**
 * What a recovery has yet to replay.
 *
 * @param trace in today's names
 * @param from the first route that may still fit
 * @param selections how many selections and answers have not been used
 * @param decidedAt how many the game had behind it when it stopped
 */
public record Remainder(
        Recording saved,
        Trace trace,
        Declared declared,
        int from,
        int selections,
        int decidedAt,
        List<String> inferences,
        Divergence why) {}
