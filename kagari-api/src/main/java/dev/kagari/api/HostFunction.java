package dev.kagari.api;

import java.util.List;

/**
 * A function of the game that the story calls, such as an ink {@code EXTERNAL}. It runs once for each call in live
 * play, and never during a load or a rewind, which use the recorded result. It may read the game but not change it.
 */
@FunctionalInterface
public interface HostFunction {
    /** Returns the result, or {@link Value#NULL} if there is none. */
    Value call(List<Value> arguments);
}
