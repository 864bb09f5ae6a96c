package dev.kagari.core.save;

import dev.kagari.core.trace.Recording;

/**
 * A save. Immutable.
 *
 * @param imported whether it came from outside, so that its snapshot is not to be trusted
 */
public record Save(Envelope envelope, Recording recording, boolean imported) {}
