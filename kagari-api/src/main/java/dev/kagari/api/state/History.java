package dev.kagari.api.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state game's current moment, and the ways back and forward from it. Immutable. */
public final class History {
    private final Moment current;
    private final Links past;
    private final Links future;

    private History(Moment current, Links past, Links future) {
        this.current = current;
        this.past = past;
        this.future = future;
    }

    public static History of(Moment current) {
        return new History(current, Links.NONE, Links.NONE);
    }

    /** From links that lead away from the current moment, nearest first. */
    public static History of(Moment current, List<HistoryStrategy.Link> past, List<HistoryStrategy.Link> future) {
        return new History(current, Links.of(past), Links.of(future));
    }

    public Moment current() {
        return current;
    }

    public int undoable() {
        return past.size;
    }

    public int redoable() {
        return future.size;
    }

    /** The links that undo, nearest first. */
    public List<HistoryStrategy.Link> past() {
        return past.toList();
    }

    /** The links that redo, nearest first. */
    public List<HistoryStrategy.Link> future() {
        return future.toList();
    }

    /** Goes on to a new moment, and forgets what could be redone. */
    public History push(Moment next, HistoryStrategy strategy) {
        return new History(next, past.plus(strategy.link(next, current)), Links.NONE);
    }

    /** Throws {@link IllegalStateException} if there is nothing to undo. */
    public History undo(HistoryStrategy strategy) {
        Moment before = past.nearest("undo").link.follow(current);
        return new History(before, past.rest(), future.plus(strategy.link(before, current)));
    }

    /** Throws {@link IllegalStateException} if there is nothing to redo. */
    public History redo(HistoryStrategy strategy) {
        Moment after = future.nearest("redo").link.follow(current);
        return new History(after, past.plus(strategy.link(after, current)), future.rest());
    }

    /** Leaves at most so many moments to undo, and so many to redo. */
    public History keeping(int moments) {
        if (moments < 0) {
            throw new IllegalArgumentException("A history cannot keep " + moments + " moments. Use 0 or more.");
        }
        return past.size <= moments && future.size <= moments
                ? this
                : new History(current, past.keeping(moments), future.keeping(moments));
    }

    private static final class Node {
        final HistoryStrategy.Link link;
        final @Nullable Node next;

        Node(HistoryStrategy.Link link, @Nullable Node next) {
            this.link = link;
            this.next = next;
        }
    }

    /** A stack of which the top {@code size} count. The rest is let go in batches, so that a window costs O(1). */
    private record Links(@Nullable Node top, int size, int held) {
        static final Links NONE = new Links(null, 0, 0);

        static Links of(List<HistoryStrategy.Link> nearestFirst) {
            Node top = null;
            for (int i = nearestFirst.size() - 1; i >= 0; i--) {
                top = new Node(nearestFirst.get(i), top);
            }
            return new Links(top, nearestFirst.size(), nearestFirst.size());
        }

        Node nearest(String action) {
            if (size == 0) {
                throw new IllegalStateException("There is nothing to " + action + ".");
            }
            return requireNonNull(top);
        }

        Links plus(HistoryStrategy.Link link) {
            return new Links(new Node(link, top), size + 1, held + 1);
        }

        Links rest() {
            return new Links(requireNonNull(top).next, size - 1, held - 1);
        }

        Links keeping(int most) {
            var fewer = new Links(top, Math.min(size, most), held);
            return held - fewer.size > fewer.size / 2 ? of(fewer.toList()) : fewer;
        }

        List<HistoryStrategy.Link> toList() {
            var links = new ArrayList<HistoryStrategy.Link>(size);
            for (Node node = top; node != null && links.size() < size; node = node.next) {
                links.add(node.link);
            }
            return links;
        }
    }
}
