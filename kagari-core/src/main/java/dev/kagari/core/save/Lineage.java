package dev.kagari.core.save;

import java.util.ArrayList;
import java.util.List;

/**
 * Which saves a save descends from. No clock has a say in it.
 *
 * <p>Each start or load of a game begins a branch, which counts the states that it saves. A lineage lists its own
 * branch and then the point at which each one before it was left. A count for each device would not do: it cannot tell
 * going on from the latest save from going back to an older one. Only the latest branches are remembered, and
 * forgetting errs on the safe side, since a save that is not known to be an ancestor is kept.
 */
public record Lineage(long playthrough, List<Point> points) {
    public static final int BRANCHES = 32;

    /** A saved state of a branch, counting from 1. */
    public record Point(long branch, int count) {}

    public static Lineage begin(long playthrough, long branch) {
        return new Lineage(playthrough, List.of(new Point(branch, 1)));
    }

    /** The lineage of the next state that a branch saves. */
    public Lineage next(long branch) {
        Point tip = points.get(0);
        boolean continues = tip.branch() == branch;
        var next = new ArrayList<Point>(points.size() + 1);
        next.add(new Point(branch, continues ? tip.count() + 1 : 1));
        next.addAll(
                continues
                        ? points.subList(1, points.size())
                        : points.subList(0, Math.min(points.size(), BRANCHES - 1)));
        return new Lineage(playthrough, next);
    }

    /** The start or load of a game that saved this state. */
    public long branch() {
        return points.get(0).branch();
    }

    /** A number for this state that no other has. */
    public long id() {
        Point tip = points.get(0);
        return tip.branch() + tip.count();
    }

    /** The playthrough of every game that is recovered or carried from this save, by which such a game knows it again. */
    public long rescue() {
        return ~id();
    }

    /** Whether this is the other's state, or one that the player reached from it. */
    public boolean includes(Lineage other) {
        Point tip = other.points.get(0);
        for (Point point : points) {
            if (point.branch() == tip.branch()) {
                return playthrough == other.playthrough && point.count() >= tip.count();
            }
        }
        return false;
    }

    /** How many of the states that led here did not lead to the other. */
    long statesBeyond(List<Point> other) {
        long states = 0;
        for (Point point : points) {
            for (Point theirs : other) {
                if (theirs.branch() == point.branch()) {
                    return states + Math.max(0, point.count() - theirs.count());
                }
            }
            states += point.count();
        }
        return states;
    }
}
