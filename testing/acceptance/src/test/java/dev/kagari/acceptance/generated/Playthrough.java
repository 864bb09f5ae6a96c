package dev.kagari.acceptance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A random game from start to end as the model plays it, and the steps at which it is saved. */
record Playthrough(List<Moment> steps, List<Integer> moves, Set<Integer> savedSteps) {
    static Playthrough random(Flow flow, Random random, int saves) {
        var steps = new ArrayList<Moment>();
        var moves = new ArrayList<Integer>();
        Moment moment = Moment.first(flow);
        while (!moment.isEnd()) {
            int move = moment.isMenu() ? random.nextInt(moment.offered().size()) : 0;
            steps.add(moment);
            moves.add(move);
            moment = moment.isMenu() ? moment.choose(moment.offered().get(move)) : moment.next();
        }
        steps.add(moment);
        var saved = new TreeSet<Integer>();
        if (random.nextBoolean()) {
            saved.add(moves.size());
        }
        while (saved.size() < Math.min(saves, steps.size())) {
            saved.add(random.nextInt(steps.size()));
        }
        return new Playthrough(steps, moves, saved);
    }

    /** Brings a real game from one step to a later one. It must show just what the model does. */
    void follow(Game game, int from, int to) {
        for (int step = from; step <= to; step++) {
            if (!steps.get(step).looksLike(game.shown())) {
                throw new AssertionError(
                        "The model is at %s, but the game at %s.".formatted(steps.get(step), game.shown()));
            }
            if (step < to) {
                game.advance(moves.get(step));
            }
        }
    }
}
