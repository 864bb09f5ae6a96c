package dev.kagari.core.replay;

import static dev.kagari.core.replay.Evidence.ALIKE;
import static dev.kagari.core.replay.Evidence.RELATED;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private final Walker walker;
    private final Step.Choice choice;
    private final Route route;
    private final Stop.Menu menu;
    private final Input.Selection taken;
    private final Print recorded;
    private final Route following;
    private final Map<Integer, List<Step>> probes = new HashMap<>();

    OptionFinder(Walker walker, Step.Choice choice, Route route, Input.Selection taken, Route following) {
        this.walker = walker;
        this.choice = choice;
        this.route = route;
        this.menu = (Stop.Menu) route.stop();
        this.taken = taken;
        this.recorded = menu.options().get(taken.index());
        this.following = following;
    }

    Verdict find() {
        if (menu.id() != null && !menu.id().equals(choice.id())) {
            return new Missing(false);
        }
        List<Integer> named = indexes(
                option -> taken.stable() && option.stable() && option.id().equals(taken.id()));
        if (menu.id() != null && taken.stable()) {
            return named.isEmpty() ? new Missing(true) : new Found(named.get(0), true);
        }
        boolean samePlace = menu.id() != null || menu.place().equals(choice.place());
        List<Integer> sameText = indexes(option -> option.text().equals(taken.text()) && mayBeTaken(option));
        boolean unmoved = sameText.size() == 1 && isSameArm(sameText.get(0)) && !hadTwin();
        if (menu.id() != null
                && sameText.size() == 1
                && !hadTwin()
                && (unmoved
                        || (taken.value() != null
                                && yieldsTheSame(choice.options().get(sameText.get(0)))))) {
            return new Found(sameText.get(0), true);
        }
        boolean sameLeads = Evidence.leadsAreSame(route, walker.progress());
        if (unmoved
                && sameLeads
                && (route.lead() == null ? samePlace && menu.is(choice) : samePlace || menu.is(choice))) {
            return new Found(sameText.get(0), true);
        }
        boolean sameSibling = Evidence.offered(menu, choice) > (sameText.isEmpty() ? 0 : 1);
        boolean sameLead = Evidence.leadFits(route, walker.progress());
        int signs = menu.id() != null ? 3 : (sameLead ? 1 : 0) + (samePlace ? 1 : 0) + (sameSibling ? 1 : 0);
        // An ID such as "yes" may well be used at several choices.
        if (named.size() == 1 && (signs >= 1 || walker.mayBeSamePlace(menu.place(), choice.place()))) {
            return unlessItComesLater(new Found(named.get(0), signs >= 1), sameLeads);
        }
        return unlessItComesLater(
                sameText.isEmpty() ? findReworded(signs) : findAmongSameText(sameText, signs, unmoved), sameLeads);
    }

    private Verdict unlessItComesLater(Verdict verdict, boolean sameLeads) {
        boolean doubtful = menu.id() == null
                && !sameLeads
                && verdict instanceof Found found
                && weigh(found.index()).eventually() < 1
                && Evidence.likeness(menu, choice) >= ALIKE
                && Evidence.comesLater(route, walker.progress(), probe(found.index()));
        return doubtful ? new Missing(false) : verdict;
    }

    private Verdict findAmongSameText(List<Integer> sameText, int signs, boolean unmoved) {
        List<Integer> sameValue = sameText.stream()
                .filter(index -> yieldsTheSame(choice.options().get(index)))
                .toList();
        List<Candidate> ranked = rank(sameValue.isEmpty() ? sameText : sameValue);
        Candidate best = ranked.get(0);
        boolean rival = ranked.size() > 1 && ranked.get(1).score() >= best.score();
        Optional<Candidate> relabelled = best.response() < 1 ? underASwappedLabel() : Optional.empty();
        if (relabelled.isPresent()) {
            return new Found(relabelled.get().index(), false);
        }
        if (best.eventually() >= ALIKE) {
            return new Found(best.index(), signs >= 1 && (!rival || isSameMenuAndArm(best.index())));
        }
        // It may be a twin of the recorded option, which has itself been reworded.
        if (!best.onlyEcho()
                && findReworded(signs) instanceof Found other
                && weigh(other.index()).response() >= ALIKE) {
            return other;
        }
        if (best.body() == Candidate.Body.OTHER && isRecordedArmHidden()) {
            return new Missing(signs >= 2);
        }
        if (signs >= 2 || (signs == 1 && (best.onlyEcho() || best.further() >= ALIKE))) {
            boolean moved = best.onlyEcho() && !rival && !menu.is(choice);
            boolean sameChoice = menu.id() != null
                    || (signs >= 2 && route.lead() != null && Evidence.allLeadsFit(route, walker.progress()));
            return new Found(best.index(), sameChoice && (unmoved || moved || isSameMenuAndArm(best.index())));
        }
        return new Missing(false);
    }

    /** The recorded arm still says its own words but bears a sibling's text. What the player saw happen counts for more. */
    private Optional<Candidate> underASwappedLabel() {
        if (following.response().withoutEchoOf(recorded).own() == 0
                || Evidence.offered(menu, choice) < menu.options().size()) {
            return Optional.empty();
        }
        return indexes(option -> mayBeTaken(option)
                        && wasOffered(option)
                        && !option.text().equals(taken.text()))
                .stream()
                .filter(this::isSameArm)
                .map(this::weigh)
                .filter(arm -> arm.response() == 1 && arm.body() != Candidate.Body.GONE)
                .findFirst();
    }

    private Verdict findReworded(int signs) {
        // Another text in another part of the story is another option, however alike the two read.
        if (menu.id() == null
                && !walker.mayBeSamePlace(menu.place(), choice.place())
                && Evidence.offered(menu, choice) == 0) {
            return new Missing(false);
        }
        List<Integer> strangers = indexes(option -> mayBeTaken(option) && !wasOffered(option) && yieldsTheSame(option));
        return rank(strangers).stream()
                .filter(candidate -> isRewording(candidate, signs, strangers.size() == 1))
                .findFirst()
                .or(() -> strangers.isEmpty() ? Optional.empty() : underASiblingsText())
                .<Verdict>map(candidate -> new Found(candidate.index(), false))
                .orElse(new Missing(signs >= 2));
    }

    /** The option may have been given the text that a sibling had. Only its own words, unchanged, can show that. */
    private Optional<Candidate> underASiblingsText() {
        if (following.response().withoutEchoOf(recorded).own() == 0
                || choice.options().size() < menu.options().size()) {
            return Optional.empty();
        }
        return rank(indexes(option -> mayBeTaken(option) && wasOffered(option))).stream()
                .filter(candidate -> candidate.response() == 1 && candidate.body() != Candidate.Body.GONE)
                .findFirst();
    }

    private boolean isRewording(Candidate candidate, int signs, boolean onlyStranger) {
        double amongThemselves = Evidence.best(
                recorded,
                menu.options().stream().filter(other -> !other.equals(recorded)).toList());
        boolean alike = candidate.text() >= ALIKE && candidate.text() > amongThemselves;
        if (!alike && candidate.text() >= ALIKE && isFormula(candidate)) {
            return false;
        }
        if (menu.id() == null
                && menu.isLone()
                && choice.options().size() > menu.options().size()
                && !Evidence.isLone(choice)) {
            // More likely the pause is gone, and this is the decision that came after it.
            return alike && candidate.response() >= ALIKE;
        } else if (candidate.response() >= ALIKE) {
            return alike || signs >= 1;
        }
        // Only ink says which lines are an option's own, and without that a replacement looks the same.
        boolean lostItsLines =
                menu.id() == null && candidate.body() == Candidate.Body.GONE && candidate.further() >= ALIKE;
        // If every sibling is still there, the candidate cannot be one of them reworded.
        boolean byElimination = Evidence.offered(menu, choice) == menu.options().size() - 1;
        boolean inItsPlace =
                (isSameArm(candidate.index()) || byElimination) && (candidate.response() >= RELATED || lostItsLines);
        boolean sameEcho = candidate.onlyEcho()
                && choice.options().size() == menu.options().size()
                && (onlyStranger || candidate.text() > 0);
        return signs >= 2 && (alike || inItsPlace || sameEcho);
    }

    /** Beside "Accuse the cook", "Accuse the widow" and what follows it resemble "Accuse the butler" for nothing. */
    private boolean isFormula(Candidate best) {
        return best.response() < 1
                && indexes(option -> wasOffered(option) && recorded.likeness(Print.of(option.text())) >= ALIKE).stream()
                        .anyMatch(index -> weigh(index).response() >= best.response());
    }

    private boolean wasOffered(Option option) {
        return menu.options().stream().anyMatch(known -> known.matches(option.text()));
    }

    private boolean yieldsTheSame(Option option) {
        return taken.value() == null || option.value() == null || taken.value().equals(option.value());
    }

    private boolean hadTwin() {
        for (int i = 0; i < menu.options().size(); i++) {
            if (i != taken.index() && menu.options().get(i).matches(taken.text())) {
                return true;
            }
        }
        return false;
    }

    /** The same texts are offered, but none from the recorded arm: a twin under another condition has stepped in. */
    private boolean isRecordedArmHidden() {
        int count = choice.options().size();
        return count == menu.options().size()
                && count == Evidence.offered(menu, choice)
                && IntStream.range(0, count).noneMatch(this::isSameArm);
    }

    private boolean isSameMenuAndArm(int index) {
        return index == taken.index() && menu.is(choice) && isSameArm(index) && !hadTwin();
    }

    /** Whether an option stands where the recorded one did in the source. */
    private boolean isSameArm(int index) {
        return choice.options()
                .get(index)
                .id()
                .endsWith(taken.id().substring(Math.max(0, taken.id().lastIndexOf('#'))));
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

    /** Several rules ask where one option leads, and each look runs the story. */
    private List<Step> probe(int index) {
        return probes.computeIfAbsent(index, walker::probe);
    }

    private Candidate weigh(int index) {
        Print option = Print.of(choice.options().get(index).text());
        return Candidate.weigh(index, option, probe(index), recorded, following);
    }
}
