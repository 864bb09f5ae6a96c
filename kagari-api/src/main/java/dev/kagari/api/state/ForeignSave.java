package dev.kagari.api.state;

import dev.kagari.api.Value;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A state game's save on its way from or to another engine.
 *
 * @param name what the player called it, or the empty text
 * @param time when it was saved, if that is known
 * @param moments at least one, oldest first
 * @param index the position of the current moment; those after it can be redone
 * @param backlog oldest first
 * @param format the name of the importer that first read it, or the empty text
 * @param envelope what that importer kept for a later export, such as the game's ID
 */
public record ForeignSave(
        String name,
        @Nullable OffsetDateTime time,
        List<Moment> moments,
        int index,
        List<Shown> backlog,
        String format,
        Value.Fields envelope) {
    /** A line of the backlog, and the game as it was there. The moment is empty if the line is not restorable. */
    public record Shown(BacklogLine line, Moment moment) {}

    public ForeignSave {
        moments = List.copyOf(moments);
        backlog = List.copyOf(backlog);
        Objects.checkIndex(index, moments.size());
    }

    public Moment current() {
        return moments.get(index);
    }
}
