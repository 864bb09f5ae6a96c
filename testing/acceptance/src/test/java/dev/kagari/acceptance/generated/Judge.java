package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.api.LoadResult;
import dev.kagari.api.StoryGame;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** Decides whether a load gave the player their own game back. Judging plays the game on, and so uses it up. */
final class Judge {
    private final Patch patch;
    private final Save save;
    private final Language language;
    private final Truth truth;

    Judge(Patch patch, Save save, Language language) {
        this.patch = patch;
        this.save = save;
        this.language = language;
        truth = new Truth(patch, save);
    }

    Truth truth() {
        return truth;
    }

    Verdict refusal(String why) {
        return new Verdict(truth.placeExists() ? Outcome.REFUSED : Outcome.GONE, why);
    }

    Verdict judge(StoryGame game, LoadResult.Landing landing) {
        var backlog = new Backlog(patch, game.backlog());
        boolean carried = landing == LoadResult.Landing.CARRIED;
        Optional<String> replies = carried ? backlog.strayOrLostReply(save) : backlog.unaskedOrLostAnswer(save);
        Verdict verdict = judge(new KagariGame(game, language), Function.identity(), Outcome.of(landing));
        if (replies.isPresent() && verdict.outcome() != Outcome.WRONG_DECISION) {
            return new Verdict(Outcome.WRONG_DECISION, replies.get());
        } else if (carried && verdict.outcome().isBack()) {
            return backlog.missingLine(save)
                    .map(why -> new Verdict(Outcome.BROKEN_BACKLOG, why))
                    .orElse(verdict);
        }
        return verdict;
    }

    /** The same judgement, without a backlog. Such a load always starts from a snapshot, so it counts as carried. */
    Verdict judge(PlainInkGame game) {
        return judge(game, future -> future.inNewWords(patch, save.moment()), Outcome.CARRIED);
    }

    private Verdict judge(Game game, Function<Future, Future> allowance, Outcome ifRight) {
        Plot plot = patch.after().plot;
        for (int owner : plot.decisionVariables()) {
            long value = game.variable(plot.name(owner));
            if (value != save.moment().variable(owner)) {
                return new Verdict(
                        Outcome.WRONG_DECISION,
                        "%s was %s and is %s"
                                .formatted(plot.name(owner), save.moment().variable(owner), value));
            }
        }
        var rolls = new Rolls(patch, save, language, game);
        Future future =
                allowance.apply(Future.play(game, new Random(save.moves().hashCode())));
        List<Moment> landings = truth.landings();
        List<Moment> fitting = landings.stream()
                .filter(landing -> future.differenceFrom(landing).isEmpty())
                .toList();
        if (fitting.isEmpty()) {
            Future.Difference latest = landings.stream()
                    .flatMap(landing -> future.differenceFrom(landing).stream())
                    .max(Comparator.comparingInt(Future.Difference::step))
                    .orElseThrow();
            return new Verdict(
                    showsReadCount(latest) ? Outcome.WRONG_DECISION : Outcome.WRONG_PLACE, latest.toString());
        }
        return fitting.stream().anyMatch(landing -> rolls.fault(landing).isEmpty())
                ? new Verdict(ifRight, "")
                : new Verdict(Outcome.WRONG_ROLL, rolls.fault(fitting.get(0)).orElseThrow());
    }

    /** Whether the difference is in a readout, or in an old once-only option of the expected menu. */
    private boolean showsReadCount(Future.Difference difference) {
        Plot plot = patch.after().plot;
        Moment expected = difference.expected();
        List<String> shown = difference.shown().texts();
        if (expected.isMenu() && difference.shown().kind() == Shown.Kind.MENU) {
            List<Arm> arms = ((Menu) expected.part()).allArms();
            Set<Integer> old = patch.before().plot.identities();
            return arms.stream().map(arm -> plot.text(arm.id())).toList().containsAll(shown)
                    && arms.stream()
                            .filter(arm -> old.contains(arm.id()) && expected.passes(arm.id()))
                            .map(arm -> plot.text(arm.id()))
                            .anyMatch(text ->
                                    shown.contains(text) != expected.texts().contains(text));
        }
        return difference.step() > 0
                && plot.all(Line.class)
                        .filter(line -> line.role() == Line.Role.READOUT)
                        .map(line -> plot.text(line.id()))
                        .anyMatch(
                                text -> shown.contains(text) || expected.texts().contains(text));
    }
}
