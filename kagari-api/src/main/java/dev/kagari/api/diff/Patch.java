package dev.kagari.api.diff;

import dev.kagari.api.Divergence;
import dev.kagari.api.Value;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What turns one moment into another, and no more.
 *
 * @param title null if it stays
 */
public record Patch(@Nullable String title, List<Named> variables, List<Named> parts) implements HistoryStrategy.Link {
    /** The change to one variable or part. Null removes it. */
    public record Named(String name, @Nullable Change change) {}

    /** The patch was not made for the moment that it is given. Only a save that was edited on purpose has one. */
    public static final class Misfit extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        Misfit(Throwable cause) {
            super("The save's history does not fit its state, so it was edited.", cause);
        }

        public Divergence.Unreadable problem() {
            return new Divergence.Unreadable(
                    Divergence.Unreadable.Reason.DAMAGED, "its history does not fit its state");
        }
    }

    public static Patch between(Moment from, Moment to) {
        return new Patch(
                from.title().equals(to.title()) ? null : to.title(),
                between(from.variables(), to.variables()),
                between(from.parts(), to.parts()));
    }

    /** A history's links as patches, whatever its strategy. */
    public static List<Patch> of(Moment current, List<HistoryStrategy.Link> links) {
        var patches = new ArrayList<Patch>(links.size());
        // Moments are worked out only as far as a link needs them, which with the diff strategy is never.
        Moment reached = current;
        int followed = 0;
        for (HistoryStrategy.Link link : links) {
            if (link instanceof Patch patch) {
                patches.add(patch);
                continue;
            }
            for (; followed < patches.size(); followed++) {
                reached = patches.get(followed).follow(reached);
            }
            Moment next = link.follow(reached);
            patches.add(between(reached, next));
            reached = next;
            followed++;
        }
        return patches;
    }

    public boolean isEmpty() {
        return title == null && variables.isEmpty() && parts.isEmpty();
    }

    @Override
    public Moment follow(Moment from) {
        try {
            return new Moment(
                    title == null ? from.title() : title,
                    apply(variables, from.variables()),
                    apply(parts, from.parts()));
        } catch (IllegalStateException | IndexOutOfBoundsException e) {
            throw new Misfit(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    private static List<Named> between(Variables from, Variables to) {
        if (from == to) {
            return List.of();
        }
        var changes = new ArrayList<Named>(4);
        from.compare(to, (name, before, after) -> {
            if (after == null) {
                changes.add(new Named(name, null));
                return;
            }
            Change change = before == null ? new Change.Replace(after) : ValueDiffer.between(before, after, 0);
            if (change != null) {
                changes.add(new Named(name, change));
            }
        });
        return changes;
    }

    private static Variables apply(List<Named> changes, Variables from) {
        Variables to = from;
        for (Named named : changes) {
            Change change = named.change();
            if (change == null) {
                to = to.without(named.name());
            } else {
                Value before = change instanceof Change.Edit ? from.get(named.name()) : null;
                to = to.with(named.name(), Entries.apply(change, before));
            }
        }
        return to;
    }
}
