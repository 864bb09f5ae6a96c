package dev.kagari.core.replay;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the option that a player took among those that a patched story offers. docs/patches.md has the reasoning. */
final class OptionFinder {
    /** What the search found. */
    sealed interface Verdict {}

    /** The option, either recognised or only inferred. */
    record Found(int index, boolean recognised) implements Verdict {}

    /** No option is the recorded one. */
    record Missing(boolean sameChoice) implements Verdict {}

    /** An option that might be the recorded one, and how what follows it compares with what followed that. */
    private record Candidate(int index, double text, double opening, double anywhere, double next, boolean silent) {
        double score() {
            return text + Math.max(opening, 0.8 * anywhere) + 0.3 * next;
        }
    }

    private final Walker walker;
    private final Step.Choice choice;
    private final Route route;
    private final Stop.Menu menu;
    private final Input.Selection taken;
    private final Route following;

    OptionFinder(Walker walker, Step.Choice choice, Route route, Input.Selection taken, Route following) {
        this.walker = walker;
        this.choice = choice;
        this.route = route;
        this.menu = (Stop.Menu) route.stop();
        this.taken = taken;
        this.following = following;
    }

    Verdict find() {
        if (menu.id() != null && !menu.id().equals(choice.id())) {
            return new Missing(false);
        }
        if (taken.stable()) {
            List<Integer> named =
                    indexes(option -> option.stable() && option.id().equals(taken.id()));
            if (named.size() == 1) {
                return new Found(named.get(0), true);
            } else if (named.isEmpty() && menu.id() != null) {
                return new Missing(true);
            }
        }
        boolean sameLead = Evidence.leadFits(route, walker.progress());
        boolean samePlace = menu.id() != null || menu.place().equals(choice.place());
        List<Integer> sameText = indexes(option -> option.text().equals(taken.text()) && mayBeTaken(option));
        if (sameText.size() == 1 && samePlace && (sameLead || (route.lead() == null && menu.is(choice)))) {
            return new Found(sameText.get(0), true);
        }
        boolean sameSibling = Evidence.offered(menu, choice) > (sameText.isEmpty() ? 0 : 1);
        if (sameText.size() == 1 && sameLead && sameSibling) {
            return new Found(sameText.get(0), true);
        }
        int signs = menu.id() != null ? 3 : (sameLead ? 1 : 0) + (samePlace ? 1 : 0) + (sameSibling ? 1 : 0);
        return sameText.isEmpty() ? findReworded(signs) : findAmongSameText(sameText, signs);
    }

    private Verdict findAmongSameText(List<Integer> sameText, int signs) {
        List<Candidate> ranked = rank(sameText);
        Candidate best = ranked.get(0);
        boolean follows = best.anywhere() >= Evidence.ALIKE;
        boolean rival = ranked.size() > 1 && ranked.get(1).score() >= best.score();
        if (follows || signs >= 2 || (signs == 1 && (best.silent() || best.next() >= Evidence.ALIKE))) {
            return new Found(best.index(), !rival && signs >= (follows ? 1 : 3));
        }
        return new Missing(false);
    }

    private Verdict findReworded(int signs) {
        List<Integer> strangers = indexes(option ->
                mayBeTaken(option) && menu.options().stream().noneMatch(known -> known.matches(option.text())));
        if (strangers.isEmpty()) {
            return new Missing(signs >= 2);
        }
        Candidate best = rank(strangers).get(0);
        // Among "Accuse the butler" and "Accuse the cook", being like one of them proves nothing.
        Print recorded = menu.options().get(taken.index());
        List<Print> siblings =
                menu.options().stream().filter(other -> !other.equals(recorded)).toList();
        boolean alike = best.text() >= Evidence.ALIKE && best.text() > Evidence.best(recorded, siblings);
        boolean sameShape = choice.options().size() == menu.options().size();
        boolean accepted = (best.opening() >= Evidence.ALIKE && (signs >= 1 || alike))
                || (best.anywhere() >= Evidence.ALIKE && signs >= 1 && (alike || onlyItLeadsThere(best)))
                || (alike && signs >= 2)
                || (best.silent() && signs >= 2 && sameShape && (strangers.size() == 1 || best.text() > 0));
        return accepted ? new Found(best.index(), false) : new Missing(signs >= 2);
    }

    /** A line that other options reach too is no sign of this one: a replacement would reach it as well. */
    private boolean onlyItLeadsThere(Candidate candidate) {
        return IntStream.range(0, choice.options().size())
                .filter(index -> index != candidate.index())
                .noneMatch(index -> weigh(index).anywhere() >= candidate.anywhere());
    }

    /** An author's ID marks an option as itself and no other. */
    private boolean mayBeTaken(Option option) {
        return !(taken.stable() && option.stable()) || option.id().equals(taken.id());
    }

    private List<Integer> indexes(Predicate<Option> test) {
        var indexes = new ArrayList<Integer>(1);
        for (int i = 0; i < choice.options().size(); i++) {
            if (test.test(choice.options().get(i))) {
                indexes.add(i);
            }
        }
        return indexes;
    }

    private List<Candidate> rank(List<Integer> indexes) {
        return indexes.stream()
                .map(this::weigh)
                .sorted(Comparator.comparingDouble(Candidate::score)
                        .reversed()
                        .thenComparingInt(candidate -> Math.abs(candidate.index() - taken.index())))
                .toList();
    }

    private Candidate weigh(int index) {
        Print recorded = menu.options().get(taken.index());
        Print option = Print.of(choice.options().get(index).text());
        double text = recorded.likeness(option);
        List<Step> steps = walker.probe(index);
        List<Print> lines = Evidence.lines(steps);
        List<Print> then = Evidence.response(recorded, following.firstLines());
        List<Print> now = Evidence.response(option, lines);
        double sameStop = steps.isEmpty() ? 0 : Evidence.likeness(following.stop(), steps.get(steps.size() - 1));
        if (!then.isEmpty()) {
            double opening = now.isEmpty() ? 0 : then.get(0).likeness(now.get(0));
            double next = then.size() > 1 ? Evidence.best(then.get(1), now) : sameStop;
            return new Candidate(index, text, opening, Evidence.best(then.get(0), now), next, false);
        }
        if (following.stop() instanceof Stop.Line) {
            // The save sits on the option's echo, so all that is known is that there was one.
            return new Candidate(index, text, 0, 0, 0, now.size() < lines.size());
        }
        return new Candidate(index, text, now.isEmpty() ? sameStop : 0, sameStop, 0, false);
    }
}
