package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.match.SiteLandmarks;
import dev.kagari.core.match.StoryIndex;
import dev.kagari.core.match.StoryRelation;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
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

    private final ReplayCursor cursor;
    private final PatchedStory patched;
    private final Predicate<Step.Choice> isPause;
    private final Segment segment;
    private final ReadLines read;
    private final int first;
    private final List<Seen> seen = new ArrayList<>();
    private @Nullable StoryException error;

    /** The ID that the last line read has now, or the empty text. */
    private final String counterpart;

    /**
     * @param segments the one that ends at the saved step, and before it those whose pauses are gone
     * @param first the index of the first step that they could have entered, which the walker may have passed already
     */
    LineFinder(
            ReplayCursor cursor,
            PatchedStory patched,
            List<Segment> segments,
            int first,
            Predicate<Step.Choice> isPause) {
        this.cursor = cursor;
        this.patched = patched;
        this.isPause = isPause;
        this.first = first;
        segment = segments.get(segments.size() - 1);
        read = ReadLines.on(segments, patched.counterparts().index().frequencies());
        counterpart = patched.counterparts()
                .of(segment.stop().landmark())
                .map(LandmarkFingerprint::id)
                .orElse("");
    }

    /** {@code mayLeaveThePassage} is whether a choice or the end may stand in for a line of a passage cut short. */
    void goToLine(boolean mayLeaveThePassage) throws DivergenceException {
        var wanted = (Stop.Line) segment.stop();
        if (search(wanted)) {
            checkPlace((Step.Line) cursor.step());
            return;
        }
        if (patched.isTranslated() && !patched.counterparts().knowsMenus()) {
            // Such lines were paired by their order in the source alone, so the count decides.
            if (seen.size() < read.count()
                    || !seen.get(read.count() - 1).landmark().equals(counterpart)) {
                requireCountMeansSomething();
            }
            landAt(
                    seen.isEmpty()
                            ? first
                            : seen.get(Math.min(read.count(), seen.size()) - 1).index());
            cursor.infer(StepDescriptions.TRANSLATED);
            return;
        }
        List<Seen> found = candidates(wanted);
        if (!found.isEmpty()) {
            landAmong(found, wanted);
            return;
        }
        int anchor = anchor(read.known().size() - 1);
        // Where lines have landmarks, a rewording has been found already.
        int reworded = isDescribed() || read.frequencies().isStillWritten(wanted.text())
                ? -1
                : read.findReworded(read.known().size() - 1, texts(), anchor + 1, MenuComparison.ALIKE);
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
            throw new DivergenceException(new Divergence.TooFewSteps(read.count(), seen.size()));
        }
        landAt(reworded >= 0 || isByCount(anchor) ? seen.get(next).index() : stepAfter(next - 1));
        cursor.infer(StepDescriptions.lineHasChanged(cursor.step()));
    }

    /** For a save at the end, or at a pause that is gone. Returns whether the last line read was found. */
    boolean goBehindTheLastLine() throws DivergenceException {
        notePassed();
        if (read.known().isEmpty()) {
            landAt(first);
            return true;
        }
        int last = read.known().size() - 1;
        int found = lastWith(counterpart);
        found = found >= 0 ? found : read.find(last, texts());
        if (hasMovedOn(found) && (found < 0 || unreadAfter(anchor(last)) < found)) {
            found = -1;
        } else if (found < 0) {
            requireItIsGone(read.known().get(last));
            requireCountMeansSomething();
        }
        if (found < 0
                && patched.isTranslated()
                && segment.stop() instanceof Stop.End
                && cursor.step() instanceof Step.Choice) {
            // With no words to go by, the old ending may as well be behind this choice as before it.
            throw notReached();
        }
        int anchor = found >= 0 ? found : anchor(last);
        int next = stepAfter(
                found < 0 && isByCount(anchor) ? Math.min(read.count(), seen.size()) - 1 : unreadAfter(anchor) - 1);
        // Going back, even to where it stands, would play the game again.
        if (next != cursor.progress().index()) {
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
                        .find(counterpart)
                        .map(LandmarkFingerprint::place)
                        .orElse(null);
        return now != null
                && segment.stop() instanceof Stop.End end
                && end.lastPlace() != null
                && !patched.mayBeSamePlace(end.place(), now);
    }

    /** Notes each line up to the next real decision, unless the line turns up just as recorded. */
    private boolean search(Stop.Line wanted) throws DivergenceException {
        notePassed();
        int repeats = (int) seen.stream().filter(line -> wanted.is(line.line())).count();
        int pauses = 0;
        int defaults = 0;
        try {
            while (cursor.progress().index() - first < read.count() + (long) SEARCH_STEPS) {
                if (!cursor.canAdvance()) {
                    OptionalInt byDefault = patched.declared().defaultAt(cursor.step());
                    if (repeats > 0
                            || lastWith(counterpart) >= 0
                            || !(cursor.step() instanceof Step.Choice choice)
                            || !(byDefault.isPresent()
                                    ? defaults++ < SEARCH_DEFAULTS
                                    : (pauses++ < SEARCH_PAUSES && isPause.test(choice)))) {
                        break;
                    }
                    cursor.give(Input.Selection.of(choice, byDefault.orElse(0)));
                }
                cursor.advance();
                if (cursor.step() instanceof Step.Line line) {
                    seen.add(new Seen(
                            cursor.progress().index(), line, cursor.play().lineLandmark(), pauses));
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
        List<Step> passed = cursor.progress()
                .backlog()
                .from(Math.min(first, cursor.progress().backlog().size()));
        for (int i = 0; i < passed.size(); i++) {
            if (passed.get(i) instanceof Step.Line line) {
                seen.add(new Seen(first + i, line, cursor.landmarkAt(first + i), 0));
            }
        }
    }

    private boolean isAsRecorded(Stop.Line wanted) {
        Seen line = seen.get(seen.size() - 1);
        List<String> before = cursor.progress().linesBefore(Segment.LEADS);
        return (line.landmark().equals(counterpart) && !counterpart.isEmpty())
                || (before.size() == segment.leads().size()
                        && IntStream.range(0, before.size())
                                .allMatch(i -> segment.leads().get(i).matches(before.get(i)))
                        && (line.line().hints().occurrence().equals(wanted.occurrence())
                                || before.size() == Segment.LEADS));
    }

    /** The lines that are written where the saved one is, or else those with its words. */
    private List<Seen> candidates(Stop.Line wanted) {
        List<Seen> counterparts = seen.stream()
                .filter(line -> !counterpart.isEmpty() && line.landmark().equals(counterpart))
                .collect(toImmutableList());
        List<Seen> same = (counterparts.isEmpty() ? seen : counterparts)
                .stream().filter(line -> wanted.is(line.line())).collect(toImmutableList());
        if (!counterparts.isEmpty()) {
            return same.isEmpty() ? counterparts : same;
        }
        return same.stream().filter(line -> !isOnlyItsLookalike(line, wanted)).collect(toImmutableList());
    }

    /** The saved line was one of several that are written alike, and this is another of them. */
    private boolean isOnlyItsLookalike(Seen line, Stop.Line wanted) {
        return patched.counterparts()
                .described(wanted.landmark())
                .map(described -> described.hasLookalike()
                        && (!followsLead(line) || patched.counterparts().isOld(line.landmark())))
                .orElseGet(() -> line.line().hints().occurrence().count()
                                < wanted.occurrence().count()
                        && !followsLead(line));
    }

    private void landAmong(List<Seen> found, Stop.Line wanted) {
        Seen counted = found.get(Math.min(wanted.repeats(), found.size() - 1));
        boolean isSure = found.size() > wanted.repeats()
                && (counted.line().hints().occurrence().equals(wanted.occurrence())
                        || (counted.landmark().equals(counterpart) && !counterpart.isEmpty()));
        Seen line = isSure
                ? counted
                : Collections.max(
                        found,
                        Comparator.<Seen>comparingInt(other -> (followsLead(other) ? 1 : 0)
                                        + (Objects.equals(other.line().speaker(), wanted.speaker()) ? 2 : 0))
                                .thenComparingInt(other -> -Math.abs(other.index() - first + 1 - read.count())));
        cursor.returnTo(line.index());
        if (line.pauses() > 0) {
            cursor.infer("A new pause with a single option was passed before the saved line.");
        }
        if (!wanted.is(line.line())) {
            cursor.infer("The saved line has changed; it is now "
                    + StepDescriptions.quote(line.line().text()) + ".");
        } else if (!isSure) {
            cursor.infer("The saved line, " + StepDescriptions.quote(line.line().text())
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
                .nearest(segment.stop().landmark(), -1, Set.of(Landmark.Kind.LINE))
                .map(LandmarkFingerprint::id)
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
    private void requireCountMeansSomething() throws DivergenceException {
        boolean isCutShort = seen.size() < read.count() - Math.max(1, read.count() / 4)
                || (seen.size() < read.count()
                        && !(segment.stop() instanceof Stop.Menu)
                        && cursor.step() instanceof Step.Choice);
        if (patched.relation() == StoryRelation.REVISED_TRANSLATION || (patched.isTranslated() && isCutShort)) {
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
        if (index > cursor.progress().index()) {
            throw requireNonNull(error);
        }
        cursor.returnTo(index);
    }

    /** A line is not gone if the story merely does not come to it now, as when it is past a new choice. */
    private void requireItIsGone(TextFingerprint line) throws DivergenceException {
        if (error != null) {
            throw error;
        }
        if (isDescribed() ? (!counterpart.isEmpty() && !isPassedOver()) : liesAhead(line)) {
            throw notReached();
        }
    }

    private DivergenceException notReached() {
        if (segment.stop() instanceof Stop.Line && cursor.step() instanceof Step.End && seen.size() < read.count()) {
            return new DivergenceException(new Divergence.TooFewSteps(read.count(), seen.size()));
        }
        return new DivergenceException(new Divergence.DifferentChoice(
                cursor.progress().decisions() + 1,
                segment.stop() instanceof Stop.Line ? "the saved line" : "the last line read",
                StepDescriptions.found(cursor.progress())));
    }

    /** Whether the story has come to what is written after the line, which a condition must then have left out. */
    private boolean isPassedOver() {
        // Carrying finds the line itself, so only an engine that cannot carry makes do with its neighbour.
        if (patched.counterparts().knowsMenus()) {
            return false;
        }
        StoryIndex index = patched.counterparts().index();
        LandmarkFingerprint line = index.find(counterpart).orElseThrow();
        return patched.counterparts()
                .nearest(segment.stop().landmark(), 1, Set.of(Landmark.Kind.LINE))
                .filter(next -> next.place().equals(line.place()) && index.positionOf(next) > index.positionOf(line))
                .filter(next -> lastWith(next.id()) >= 0
                        || cursor.play().sites().stream()
                                .map(SiteLandmarks::idOf)
                                .anyMatch(next.id()::equals))
                .isPresent();
    }

    private boolean liesAhead(TextFingerprint line) {
        if (!(segment.stop() instanceof Stop.End && cursor.step() instanceof Step.End)
                && patched.counterparts().index().frequencies().isStillWritten(line)) {
            return true;
        }
        return !cursor.canAdvance()
                && cursor.step() instanceof Step.Choice choice
                && !(segment.stop() instanceof Stop.Line saved
                        && saved.occurrence().count() > 1)
                && IntStream.range(0, choice.options().size())
                        .mapToObj(option -> cursor.probe(option, MENUS_AHEAD))
                        .flatMap(List::stream)
                        .anyMatch(step -> step instanceof Step.Line later
                                && line.matches(later.text())
                                && (segment.stop().place().isEmpty()
                                        || patched.mayBeSamePlace(segment.stop().place(), later.place())));
    }

    /** The next step means nothing in a part of the story that the player never reached. */
    private void requireSamePassage(Stop.Line wanted) throws DivergenceException {
        PersistentList<Step> before = cursor.progress().backlog().first(first);
        String from = before.isEmpty() ? "" : StepDescriptions.placeOf(before.last());
        String successor = patched.counterparts()
                .nearest(wanted.landmark(), 1, Set.of(Landmark.Kind.LINE))
                .map(LandmarkFingerprint::id)
                .orElse("");
        boolean isElsewhere = !patched.mayBeSamePlace(wanted.place(), from)
                && !wanted.place().equals(StepDescriptions.placeOf(cursor.step()))
                && seen.stream().noneMatch(line -> line.line().place().equals(wanted.place()))
                // A place that is left with nothing to say is passed through unseen.
                && (!isDescribed() || !successor.isEmpty());
        if (isElsewhere && !seen.isEmpty()) {
            throw new DivergenceException(new Divergence.DifferentChoice(
                    Math.max(1, cursor.progress().decisions()),
                    StepDescriptions.passage(wanted.place()),
                    StepDescriptions.passage(seen.get(Math.min(read.count(), seen.size()) - 1)
                            .line()
                            .place())));
        }
    }

    private boolean isAtTheMenuBehind(Stop.Line line) {
        Counterparts counterparts = patched.counterparts();
        return cursor.step() instanceof Step.Choice
                && counterparts
                        .nearest(line.landmark(), 1, Set.of(Landmark.Kind.LINE, Landmark.Kind.MENU))
                        .filter(next -> counterparts
                                .index()
                                .menusOf(cursor.play().optionLandmarks())
                                .anyMatch(menu -> menu.id().equals(next.id())))
                        .isPresent();
    }

    private void checkPlace(Step.Line line) {
        if (!patched.mayBeSamePlace(segment.stop().place(), line.place())) {
            cursor.infer("The saved line was found in another part of the story than before.");
        }
    }

    private boolean isDescribed() {
        return patched.counterparts().described(segment.stop().landmark()).isPresent();
    }

    private int lastWith(String landmark) {
        return landmark.isEmpty()
                ? -1
                : seen.stream().map(Seen::landmark).collect(toImmutableList()).lastIndexOf(landmark);
    }

    private List<TextFingerprint> texts() {
        return seen.stream().map(line -> TextFingerprint.of(line.line().text())).collect(toImmutableList());
    }
}
