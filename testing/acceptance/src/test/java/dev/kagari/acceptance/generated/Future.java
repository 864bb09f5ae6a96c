package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** What a loaded game shows when it is played on at random. That is the only way to see its place and read counts. */
record Future(List<Shown> steps, List<Integer> moves) {
    private static final int LIMIT = 400;

    /** The first step at which a game is not what the model expects. */
    record Difference(int step, Moment expected, Shown shown) {
        @Override
        public String toString() {
            return "%s steps after the load, expected %s, but found %s".formatted(step, expected, shown);
        }
    }

    static Future play(Game game, Random random) {
        var steps = new ArrayList<>(List.of(game.shown()));
        var moves = new ArrayList<Integer>();
        try {
            for (Shown shown = game.shown(); shown.kind() != Shown.Kind.END && steps.size() < LIMIT; ) {
                int move = random.nextInt(shown.texts().size());
                moves.add(move);
                game.advance(move);
                shown = game.shown();
                steps.add(shown);
            }
        } catch (RuntimeException e) {
            steps.add(new Shown(Shown.Kind.ERROR, List.of(String.valueOf(e.getMessage()))));
        }
        return new Future(steps, moves);
    }

    Optional<Difference> differenceFrom(Moment landing) {
        Moment expected = landing;
        for (int i = 0; i < steps.size(); i++) {
            Shown shown = steps.get(i);
            // An engine that looks ahead meets a dead end one line early.
            if (expected.isStuck()
                    || (shown.kind() == Shown.Kind.ERROR
                            && expected.isLine()
                            && expected.next().isStuck())) {
                break;
            } else if (!expected.looksLike(shown)) {
                return Optional.of(new Difference(i, expected, shown));
            } else if (i < moves.size()) {
                expected =
                        expected.isMenu() ? expected.choose(expected.offered().get(moves.get(i))) : expected.next();
            }
        }
        return Optional.empty();
    }

    /** Forgives the old words that ink's own saves hold for the saved line and for a menu that follows at once. */
    Future inNewWords(Patch patch, Moment saved) {
        var newWords = new HashMap<String, String>();
        for (Moment step : saved.isLine() ? List.of(saved, saved.next()) : List.of(saved)) {
            patch.before().plot.texts().forEach((id, text) -> {
                boolean isShown = step.isMenu()
                        ? step.offered(id).isPresent()
                        : step.texts().contains(text) && (id == step.place().part() || !(step.part() instanceof Line));
                if (isShown) {
                    newWords.put(text, patch.after().plot.text(id));
                }
            });
        }
        var reworded = new ArrayList<>(steps);
        for (int i = 0; i < Math.min(saved.isLine() ? 2 : 1, steps.size()); i++) {
            Shown shown = steps.get(i);
            List<String> texts = shown.texts().stream()
                    .map(text -> newWords.getOrDefault(text, text))
                    .toList();
            reworded.set(i, new Shown(shown.kind(), texts));
        }
        return new Future(reworded, moves);
    }
}
