package dev.kagari.core.replay;

import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Option;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.Step;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.match.OptionPairs;
import dev.kagari.core.match.WordFrequencies;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the menus whose landmarks a save does not have: by their IDs or, lacking those, by their place, prompt and options. An
 * option without an ID is known by its text, its value, and what it leads to on a copy of the game.
 */
final class ProbingChoiceMatcher implements ChoiceMatcher {
    private final ReplayCursor cursor;
    private final IndexedTrace indexed;
    private final PatchedStory patched;
    private final Map<String, Boolean> pauses = new HashMap<>();
    private final Map<List<Object>, Integer> known = new HashMap<>();

    ProbingChoiceMatcher(ReplayCursor cursor, IndexedTrace indexed, PatchedStory patched) {
        this.cursor = cursor;
        this.indexed = indexed;
        this.patched = patched;
    }

    @Override
    public StopMatch match(int index, Step.Choice choice) {
        Segment segment = indexed.segments().get(index);
        var menu = (Stop.Menu) segment.stop();
        if (!(menu.id() != null ? menu.id().equals(choice.id()) : isSameMenu(index, menu, choice))) {
            return new StopMatch.Missing(false);
        }
        boolean isSure = menu.id() != null || MenuComparison.leadFits(segment, cursor.progress()) || menu.is(choice);
        if (!(indexed.inputAt(index) instanceof Input.Selection taken)) {
            return new StopMatch.Found(-1, menu.id() != null || (isSure && MenuComparison.offered(menu, choice) > 0));
        }
        int named = only(
                choice,
                option -> taken.stable() && option.stable() && option.id().equals(taken.id()));
        if (named >= 0 || (taken.stable() && menu.id() != null)) {
            return named < 0 ? new StopMatch.Missing(true) : new StopMatch.Found(named, isSure);
        }
        boolean hasLookalike =
                Collections.frequency(menu.options(), menu.options().get(taken.index())) > 1;
        int sameText = hasLookalike ? -1 : only(choice, option -> option.text().equals(taken.text()));
        int option = sameText >= 0 && isSameArm(taken, choice.options().get(sameText))
                ? sameText
                : paired(index, taken, choice);
        if (option < 0 && menu.is(choice) && isSameArm(taken, choice.options().get(taken.index()))) {
            // Nothing but their order tells these options apart.
            return new StopMatch.Found(taken.index(), false);
        }
        return option < 0
                ? new StopMatch.Missing(true)
                : new StopMatch.Found(
                        option, isSure && choice.options().get(option).text().equals(taken.text()));
    }

    @Override
    public boolean wasPause(int index) {
        var menu = (Stop.Menu) indexed.segments().get(index).stop();
        return menu.hasOneOption() && hidesNothing(menu.id());
    }

    @Override
    public boolean isGone(int index) {
        String id = ((Stop.Menu) indexed.segments().get(index).stop()).id();
        Set<String> names = StoryFeatures.outlineOf(patched.story()).names();
        return id != null && !names.isEmpty() && !names.contains(id);
    }

    @Override
    public boolean isPause(int index, Step.Choice choice) {
        return MenuComparison.hasOneOption(choice)
                && hidesNothing(choice.id())
                && patched.counterparts()
                        .index()
                        .menusOf(cursor.play().optionLandmarks())
                        .allMatch(LandmarkChoiceMatcher::isPause)
                && !MenuComparison.hasPartOf(indexed.segments().get(index).stop(), choice);
    }

    @Override
    public boolean isShared(Step.Choice choice) {
        // Without an ID, a menu is one of many unless it has an option that no other has.
        WordFrequencies frequencies = patched.counterparts().index().frequencies();
        return patched.isShared(choice.place())
                || (choice.id() == null
                        && choice.options().stream()
                                .noneMatch(option -> frequencies.isUnique(TextFingerprint.of(option.text()))));
    }

    private boolean hidesNothing(@Nullable String menu) {
        return menu == null
                || pauses.computeIfAbsent(
                        menu,
                        id -> armsOf(id).map(Outline.Arm::text).distinct().count() <= 1
                                && indexed.segments().stream()
                                        .noneMatch(segment -> segment.stop() instanceof Stop.Menu was
                                                && id.equals(was.id())
                                                && !was.hasOneOption()));
    }

    /** The options that are written in the menu with an ID. */
    private Stream<Outline.Arm> armsOf(@Nullable String menu) {
        return StoryFeatures.outlineOf(patched.story()).options().stream()
                .filter(arm -> menu != null && menu.equals(arm.choice()));
    }

    private boolean isSameMenu(int index, Stop.Menu menu, Step.Choice choice) {
        Segment segment = indexed.segments().get(index);
        int offered = MenuComparison.offered(menu, choice);
        boolean hasMoved = 2 * offered >= menu.options().size()
                && (choice.place().startsWith(menu.place() + ".") || !isShared(choice));
        if (!(hasMoved || patched.mayBeSamePlace(menu.place(), choice.place()))
                || (offered == 0 && menu.hasOneOption() != MenuComparison.hasOneOption(choice))) {
            return false;
        }
        if (patched.isTranslated()) {
            cursor.suspect(StepDescriptions.TRANSLATED);
            return menu.options().size() == choice.options().size();
        }
        return MenuComparison.leadFits(segment, cursor.progress())
                ? (offered > 0
                        || ((segment.lead() != null
                                        || menu.options().size()
                                                == choice.options().size())
                                && (indexed.inputAt(index) instanceof Input.Selection || !comesNext(index))))
                : (2 * offered > menu.options().size()
                        || (2 * offered == menu.options().size()
                                && 2 * offered == choice.options().size()));
    }

    /** A choice that a patch has put before another may have its place and its prompt. */
    private boolean comesNext(int index) {
        List<Step> ahead = cursor.probe(0);
        return !ahead.isEmpty()
                && MenuComparison.hasPartOf(indexed.segments().get(index).stop(), ahead.get(ahead.size() - 1));
    }

    private static boolean isSameArm(Input.Selection taken, Option option) {
        return !(taken.stable() && option.stable())
                && (taken.value() != null
                        ? taken.value().equals(option.value())
                        : option.id().equals(taken.id()));
    }

    /** A long game comes to one changed menu many times, and each look ahead runs the story. */
    private int paired(int index, Input.Selection taken, Step.Choice choice) {
        Segment following = indexed.segments().get(index + 1);
        return known.computeIfAbsent(
                List.of(indexed.segments().get(index).stop(), taken, following.response(), choice),
                same -> pair(index, taken, choice));
    }

    private int pair(int index, Input.Selection taken, Step.Choice choice) {
        var menu = (Stop.Menu) indexed.segments().get(index).stop();
        if (patched.isTranslated() && menu.options().size() == choice.options().size()) {
            return only(choice, option -> isSameArm(taken, option));
        }
        var probe = new OptionProbe(menu, taken, indexed.segments().get(index + 1));
        var now = new ArrayList<LandmarkFingerprint>();
        for (Option option : choice.options()) {
            now.add(probe.describe(option, cursor.probeAlong(index + 1, now.size(), 1)));
        }

        var old = new ArrayList<>(probe.recorded(now));
        if (old.get(taken.index()).after().isEmpty()) {
            now.replaceAll(option -> old.contains(option) ? option : probe.withoutSharedResponse(option));
        }
        // The options that are hidden now, or were then, may be what another only resembles.
        Set<String> offered = choice.options().stream().map(Option::id).collect(toSet());
        armsOf(choice.id())
                .filter(arm -> !offered.contains(arm.id()))
                .flatMap(arm -> Stream.ofNullable(arm.text()))
                .forEach(text -> now.add(OptionProbe.labelled(TextFingerprint.of(text))));
        indexed.segments().stream()
                .map(Segment::stop)
                .filter(stop -> menu.id() != null
                        && stop instanceof Stop.Menu other
                        && menu.id().equals(other.id()))
                .flatMap(stop -> ((Stop.Menu) stop).options().stream())
                .distinct()
                .filter(text -> !menu.options().contains(text))
                .forEach(text -> old.add(OptionProbe.labelled(text)));
        int counterpart = OptionPairs.of(patched.counterparts().index().frequencies(), old, now)[taken.index()];
        if (counterpart < 0 || counterpart >= choice.options().size()) {
            return -1;
        }
        // Where no label is left, an option that shows nothing of itself could be any of them.
        return MenuComparison.offered(menu, choice) > 0
                        || menu.hasOneOption()
                        || !now.get(counterpart).after().isEmpty()
                        || old.get(taken.index())
                                        .text()
                                        .likeness(now.get(counterpart).text())
                                > 0
                ? counterpart
                : -1;
    }

    /** The index of the one option that fits, or -1. */
    private static int only(Step.Choice choice, Predicate<Option> fits) {
        int found = -1;
        for (int i = 0; i < choice.options().size(); i++) {
            if (fits.test(choice.options().get(i))) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found;
    }
}
