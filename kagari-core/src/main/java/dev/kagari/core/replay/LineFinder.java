package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Landmark;
import dev.kagari.api.story.Step;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.match.Kinship;
import dev.kagari.core.match.SiteLandmarks;
import dev.kagari.core.match.StoryIndex;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkPrint;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a replay to the last line that the player had read, or behind it. If that line is gone, the replay goes on at
 * the first step behind the last line that is left, so that it passes over nothing unread.
 */
final class LineFinder {
    // How far past its recorded position a line is looked for.
    private static final int SEARCH_STEPS = 10_000;
    private static final int SEARCH_PAUSES = 8;
    private static final int SEARCH_DEFAULTS = 100;
    private static final int MENUS_AHEAD = 4;

    /** A line that the search passed, after so many new pauses. */
    private record Seen(int index, Step.Line line, String landmark, int pauses) {}

    private final Walker walker;
    private final PatchedStory patched;
    private final Predicate<Step.Choice> isPause;
    private final Route route;
    private final ReadLines read;
    private final int first;
    private final List<Seen> seen = new ArrayList<>();
    private @Nullable StoryException error;

    /** The ID that the last line read has now, or the empty text. */
    private final String heir;

    /**
     * @param routes the one that ends at the saved step, and before it those whose pauses are gone
     * @param first the index of the first step that they could have entered, which the walker may have passed already
     */
    LineFinder(Walker walker, PatchedStory patched, List<Route> routes, int first, Predicate<Step.Choice> isPause) {
        this.walker = walker;
        this.patched = patched;
        this.isPause = isPause;
        this.first = first;
        route = routes.get(routes.size() - 1);
        read = ReadLines.on(routes, patched.counterparts().index().rarity());
        heir = patched.counterparts()
                .of(route.stop().landmark())
                .map(LandmarkPrint::id)
                .orElse("");
    }

    /** {@code mayLeaveThePassage} is whether a choice or the end may stand in for a line of a passage cut short. */
    void goToLine(boolean mayLeaveThePassage) throws Stopped {
        var wanted = (Stop.Line) route.stop();
        if (search(wanted)) {
            checkPlace((Step.Line) walker.step());
            return;
        }
        if (patched.isTranslated() && !patched.counterparts().knowsMenus()) {
            // Such lines were paired by their order in the source alone, so the count decides.
            if (seen.size() < read.count()
                    || !seen.get(read.count() - 1).landmark().equals(heir)) {
                requireCountMeansSomething();
            }
            landAt(
                    seen.isEmpty()
                            ? first
                            : seen.get(Math.min(read.count(), seen.size()) - 1).index());
            walker.infer(Wording.TRANSLATED);
            return;
        }
        List<Seen> found = candidates(wanted);
        if (!found.isEmpty()) {
            landAmong(found, wanted);
            return;
        }
        int anchor = anchor(read.known().size() - 1);
        // Where lines have landmarks, a rewording has been found already.
        int reworded = isDescribed() || read.rarity().isStillWritten(wanted.text())
                ? -1
                : read.findReworded(read.known().size() - 1, texts(), anchor + 1, Menus.ALIKE);
        if (reworded < 0) {
            requireItIsGone(wanted.text());
            requireCountMeansSomething();
            requireSamePassage(wanted);
        }
        int next = reworded >= 0
                ? reworded
                : isByCount(anchor) ? Math.min(read.count(), seen.size()) - 1 : unreadAfter(anchor);
        if (reworded < 0
                && next == seen.size()
                && seen.size() < read.count()
                && !mayLeaveThePassage
                && !isAtTheMenuBehind(wanted)) {
            throw new Stopped(new Divergence.TooFewSteps(read.count(), seen.size()));
        }
        landAt(reworded >= 0 || isByCount(anchor) ? seen.get(next).index() : stepAfter(next - 1));
        walker.infer(Wording.lineHasChanged(walker.step()));
    }

    /** For a save at the end, or at a pause that is gone. Returns whether the last line read was found. */
    boolean goBehindTheLastLine() throws Stopped {
        notePassed();
        if (read.known().isEmpty()) {
            landAt(first);
            return true;
        }
        int last = read.known().size() - 1;
        int found = lastWith(heir);
        found = found >= 0 ? found : read.find(last, texts());
        if (hasMovedOn(found) && (found < 0 || unreadAfter(anchor(last)) < found)) {
            found = -1;
        } else if (found < 0) {
            requireItIsGone(read.known().get(last));
            requireCountMeansSomething();
        }
        if (found < 0
                && patched.isTranslated()
                && route.stop() instanceof Stop.End
                && walker.step() instanceof Step.Choice) {
            // With no words to go by, the old ending may as well lie behind this choice as before it.
            throw notReached();
        }
        int anchor = found >= 0 ? found : anchor(last);
        int next = stepAfter(
                found < 0 && isByCount(anchor) ? Math.min(read.count(), seen.size()) - 1 : unreadAfter(anchor) - 1);
        // Going back, even to where it stands, would play the game again.
        if (next != walker.progress().index()) {
            landAt(next);
        }
        return found >= 0;
    }

    /** "To be continued" goes to the end of each new episode. Where the player read it is where the new one begins. */
    private boolean hasMovedOn(int found) {
        String now = found >= 0
                ? seen.get(found).line().place()
                : patched.counterparts()
                        .index()
                        .find(heir)
                        .map(LandmarkPrint::place)
                        .orElse(null);
        return now != null
                && route.stop() instanceof Stop.End end
                && end.lastPlace() != null
                && !patched.mayBeSamePlace(end.place(), now);
    }

    /** Notes each line up to the next real decision, unless the line turns up just as recorded. */
    private boolean search(Stop.Line wanted) throws Stopped {
        notePassed();
        int repeats = (int) seen.stream().filter(line -> wanted.is(line.line())).count();
        int pauses = 0;
        int defaults = 0;
        try {
            while (walker.progress().index() - first < read.count() + (long) SEARCH_STEPS) {
                if (!walker.canAdvance()) {
                    OptionalInt byDefault = patched.declared().defaultAt(walker.step());
                    if (repeats > 0
                            || lastWith(heir) >= 0
                            || !(walker.step() instanceof Step.Choice choice)
                            || !(byDefault.isPresent()
                                    ? defaults++ < SEARCH_DEFAULTS
                                    : (pauses++ < SEARCH_PAUSES && isPause.test(choice)))) {
                        break;
                    }
                    walker.give(Input.Selection.of(choice, byDefault.orElse(0)));
                }
                walker.advance();
                if (walker.step() instanceof Step.Line line) {
                    seen.add(new Seen(
                            walker.progress().index(), line, walker.play().lineLandmark(), pauses));
                    if (wanted.is(line) && repeats++ == wanted.repeats() && pauses == 0 && isAsRecorded(wanted)) {
                        return true;
                    }
                }
            }
        } catch (StoryException e) {
            // An error past the saved line is not this load's.
            error = e;
        }
        return false;
    }

    private void notePassed() {
        List<Step> passed = walker.progress()
                .backlog()
                .from(Math.min(first, walker.progress().backlog().size()));
        for (int i = 0; i < passed.size(); i++) {
            if (passed.get(i) instanceof Step.Line line) {
                seen.add(new Seen(first + i, line, walker.landmarkAt(first + i), 0));
            }
        }
    }

    private boolean isAsRecorded(Stop.Line wanted) {
        Seen line = seen.get(seen.size() - 1);
        List<String> before = walker.progress().linesBefore(Route.LEADS);
        return (line.landmark().equals(heir) && !heir.isEmpty())
                || (before.size() == route.leads().size()
                        && IntStream.range(0, before.size())
                                .allMatch(i -> route.leads().get(i).matches(before.get(i)))
                        && (line.line().twin().equals(wanted.twin()) || before.size() == Route.LEADS));
    }

    /** The lines that are written where the saved one is, or else those with its words. */
    private List<Seen> candidates(Stop.Line wanted) {
        List<Seen> heirs = seen.stream()
                .filter(line -> !heir.isEmpty() && line.landmark().equals(heir))
                .toList();
        List<Seen> same = (heirs.isEmpty() ? seen : heirs)
                .stream().filter(line -> wanted.is(line.line())).toList();
        if (!heirs.isEmpty()) {
            return same.isEmpty() ? heirs : same;
        }
        return same.stream().filter(line -> !isOnlyItsTwin(line, wanted)).toList();
    }

    /** The saved line was one of several that are written alike, and this is another of them. */
    private boolean isOnlyItsTwin(Seen line, Stop.Line wanted) {
        return patched.counterparts()
                .described(wanted.landmark())
                .map(described -> described.hasTwin()
                        && (!followsLead(line) || patched.counterparts().isOld(line.landmark())))
                .orElseGet(() -> twinsOf(line.line().twin()) < twinsOf(wanted.twin()) && !followsLead(line));
    }

    private static int twinsOf(String twin) {
        return twin.matches("[0-9]+/[0-9]{1,9}") ? Integer.parseInt(twin.substring(twin.indexOf('/') + 1)) : 1;
    }

    private void landAmong(List<Seen> found, Stop.Line wanted) {
        Seen counted = found.get(Math.min(wanted.repeats(), found.size() - 1));
        boolean isSure = found.size() > wanted.repeats()
                && (counted.line().twin().equals(wanted.twin())
                        || (counted.landmark().equals(heir) && !heir.isEmpty()));
        Seen line = isSure
                ? counted
                : Collections.max(
                        found,
                        Comparator.<Seen>comparingInt(other -> (followsLead(other) ? 1 : 0)
                                        + (Objects.equals(other.line().speaker(), wanted.speaker()) ? 2 : 0))
                                .thenComparingInt(other -> -Math.abs(other.index() - first + 1 - read.count())));
        walker.returnTo(line.index());
        if (line.pauses() > 0) {
            walker.infer("A new pause with a single option was passed before the saved line.");
        }
        if (!wanted.is(line.line())) {
            walker.infer("The saved line has changed; it is now "
                    + Wording.quote(line.line().text()) + ".");
        } else if (!isSure) {
            walker.infer("The saved line, " + Wording.quote(line.line().text())
                    + ", occurs more than once; the likeliest was taken.");
        } else {
            checkPlace(line.line());
        }
    }

    private boolean followsLead(Seen line) {
        return seen.indexOf(line) == read.lastLeft(read.known().size() - 1, texts()) + 1;
    }

    /** The position among the lines seen of the last that the player had read before a known one, or -1. */
    private int anchor(int before) {
        String written = patched.counterparts()
                .nearest(route.stop().landmark(), -1, Set.of(Landmark.Kind.LINE))
                .map(LandmarkPrint::id)
                .orElse("");
        // In the source, the line before may be one that play comes to later, or not at all.
        int rewritten = lastWith(written);
        return Math.max(read.lastLeft(before, texts()), rewritten < read.count() - 1 ? rewritten : -1);
    }

    /** In a translation no words are left to go by. */
    private boolean isByCount(int anchor) {
        return patched.isTranslated() && anchor < 0 && !seen.isEmpty();
    }

    /** A translator may split and join lines. But where choices have come or gone too, the line could be any. */
    private void requireCountMeansSomething() throws Stopped {
        boolean isCutShort = seen.size() < read.count() - Math.max(1, read.count() / 4)
                || (seen.size() < read.count()
                        && !(route.stop() instanceof Stop.Menu)
                        && walker.step() instanceof Step.Choice);
        if (patched.kinship() == Kinship.REVISED_TRANSLATION || (patched.isTranslated() && isCutShort)) {
            throw notReached();
        }
    }

    /** The position of the first line after an anchor that the player has not read, or one past the last. */
    private int unreadAfter(int anchor) {
        int next = anchor + 1;
        while (next < seen.size()
                && next < read.count() - 1
                && read.has(seen.get(next).line().text())) {
            next++;
        }
        return next;
    }

    private int stepAfter(int position) {
        return position < 0 ? first : seen.get(position).index() + 1;
    }

    private void landAt(int index) {
        if (index > walker.progress().index()) {
            throw requireNonNull(error);
        }
        walker.returnTo(index);
    }

    /** A line is not gone if the story merely does not come to it now, as when it lies past a new choice. */
    private void requireItIsGone(Print line) throws Stopped {
        if (error != null) {
            throw error;
        }
        if (isDescribed() ? (!heir.isEmpty() && !isPassedOver()) : liesAhead(line)) {
            throw notReached();
        }
    }

    private Stopped notReached() {
        if (route.stop() instanceof Stop.Line && walker.step() instanceof Step.End && seen.size() < read.count()) {
            return new Stopped(new Divergence.TooFewSteps(read.count(), seen.size()));
        }
        return new Stopped(new Divergence.DifferentChoice(
                walker.progress().decisions() + 1,
                route.stop() instanceof Stop.Line ? "the saved line" : "the last line read",
                Wording.found(walker.progress())));
    }

    /** Whether the story has come to what is written after the line, which a condition must then have left out. */
    private boolean isPassedOver() {
        // Carrying finds the line itself, so only an engine that cannot carry makes do with its neighbour.
        if (patched.counterparts().knowsMenus()) {
            return false;
        }
        StoryIndex index = patched.counterparts().index();
        LandmarkPrint line = index.find(heir).orElseThrow();
        return patched.counterparts()
                .nearest(route.stop().landmark(), 1, Set.of(Landmark.Kind.LINE))
                .filter(next -> next.place().equals(line.place()) && index.positionOf(next) > index.positionOf(line))
                .filter(next -> lastWith(next.id()) >= 0
                        || walker.play().sites().stream()
                                .map(SiteLandmarks::idOf)
                                .anyMatch(next.id()::equals))
                .isPresent();
    }

    private boolean liesAhead(Print line) {
        if (!(route.stop() instanceof Stop.End && walker.step() instanceof Step.End)
                && patched.counterparts().index().rarity().isStillWritten(line)) {
            return true;
        }
        return !walker.canAdvance()
                && walker.step() instanceof Step.Choice choice
                && !(route.stop() instanceof Stop.Line saved && !saved.twin().isEmpty())
                && IntStream.range(0, choice.options().size())
                        .mapToObj(option -> walker.probe(option, MENUS_AHEAD))
                        .flatMap(List::stream)
                        .anyMatch(step -> step instanceof Step.Line later
                                && line.matches(later.text())
                                && (route.stop().place().isEmpty()
                                        || patched.mayBeSamePlace(route.stop().place(), later.place())));
    }

    /** The next step means nothing in a part of the story that the player never reached. */
    private void requireSamePassage(Stop.Line wanted) throws Stopped {
        Chain<Step> before = walker.progress().backlog().first(first);
        String from = before.isEmpty() ? "" : Wording.placeOf(before.last());
        String successor = patched.counterparts()
                .nearest(wanted.landmark(), 1, Set.of(Landmark.Kind.LINE))
                .map(LandmarkPrint::id)
                .orElse("");
        boolean isElsewhere = !patched.mayBeSamePlace(wanted.place(), from)
                && !wanted.place().equals(Wording.placeOf(walker.step()))
                && seen.stream().noneMatch(line -> line.line().place().equals(wanted.place()))
                // A place that is left with nothing to say is passed through unseen.
                && (!isDescribed() || !successor.isEmpty());
        if (isElsewhere && !seen.isEmpty()) {
            throw new Stopped(new Divergence.DifferentChoice(
                    Math.max(1, walker.progress().decisions()),
                    Wording.passage(wanted.place()),
                    Wording.passage(seen.get(Math.min(read.count(), seen.size()) - 1)
                            .line()
                            .place())));
        }
    }

    private boolean isAtTheMenuBehind(Stop.Line line) {
        Counterparts counterparts = patched.counterparts();
        return walker.step() instanceof Step.Choice
                && counterparts
                        .nearest(line.landmark(), 1, Set.of(Landmark.Kind.LINE, Landmark.Kind.MENU))
                        .filter(next -> counterparts
                                .index()
                                .menusOf(walker.play().optionLandmarks())
                                .anyMatch(menu -> menu.id().equals(next.id())))
                        .isPresent();
    }

    private void checkPlace(Step.Line line) {
        if (!patched.mayBeSamePlace(route.stop().place(), line.place())) {
            walker.infer("The saved line was found in another part of the story than before.");
        }
    }

    private boolean isDescribed() {
        return patched.counterparts().described(route.stop().landmark()).isPresent();
    }

    private int lastWith(String landmark) {
        return landmark.isEmpty()
                ? -1
                : seen.stream().map(Seen::landmark).toList().lastIndexOf(landmark);
    }

    private List<Print> texts() {
        return seen.stream().map(line -> Print.of(line.line().text())).toList();
    }
}
