package dev.kagari.api.story;

/**
 * A story that a game enters again and again. Between conversations it is <em>idle</em>: it has variables and counts, and
 * stands nowhere. Its runs are {@link ConversationRun}s, and one that is restored from an idle snapshot is at the end.
 */
public interface ConversationStory extends CarriableStory {
    /** Like {@link #carry}, but it gives an idle snapshot, and so needs no place to stand. */
    Snapshot carryIdle(Snapshot old, Carrying save);
}
