package dev.kagari.api.sync;

/**
 * Which saves to copy from one of a wiring's backends to another: the builder's player's if it has one, or everyone's.
 *
 * @param fromUnnamed whether to take the saves that were made without a game's name, and give them the builder's
 */
public record CopyJob(String from, String to, boolean fromUnnamed) {
    public CopyJob(String from, String to) {
        this(from, to, false);
    }
}
