package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.Numbers;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows menus and options by their landmarks, which have been paired for the whole story before the replay began. */
final class LandmarkChoiceMatcher implements ChoiceMatcher {
    private final ReplayCursor cursor;
    private final IndexedTrace indexed;
    private final Counterparts counterparts;
    private final PatchedStory patched;

    LandmarkChoiceMatcher(ReplayCursor cursor, IndexedTrace indexed, PatchedStory patched) {
        this.cursor = cursor;
        this.indexed = indexed;
        this.patched = patched;
        counterparts = patched.counterparts();
    }

    @Override
    public StopMatch match(int index, Step.Choice choice) {
        Segment segment = indexed.segments().get(index);
        List<String> offered = cursor.play().optionLandmarks();
        if (!(indexed.inputAt(index) instanceof Input.Selection taken)) {
            return isItsMenu(index, offered)
                    ? new StopMatch.Found(-1, readsAsItDid(segment, choice))
                    : new StopMatch.Missing(false);
        }
        String counterpart = counterparts
                .of(Counterparts.landmarkOf(segment, taken))
                .map(LandmarkFingerprint::id)
                .orElse("");
        int first = offered.indexOf(counterpart);
        // An option that has gone to another menu is offered on other terms there.
        if (first < 0 || !isAtItsOwnMenu(segment, taken, offered)) {
            return new StopMatch.Missing(isItsMenu(index, offered));
        }
        int option =
                first == offered.lastIndexOf(counterpart) ? first : amongRepeats(taken, choice, offered, counterpart);
        if (option < 0) {
            return new StopMatch.Missing(true);
        }
        Option now = choice.options().get(option);
        boolean isRecognised =
                now.text().equals(taken.text()) || (taken.stable() && now.id().equals(taken.id()));
        if (!isRecognised && showsSomethingElse(segment, taken, now, counterpart)) {
            cursor.suspect("The option " + StepDescriptions.option(taken) + " now reads "
                    + StepDescriptions.quote(now.text()) + ".");
        }
        if (hasSwappedItsEffects(Counterparts.landmarkOf(segment, taken), counterpart)) {
            cursor.suspect(
                    "The choice with the option " + StepDescriptions.option(taken) + " may now ask the opposite.");
        }
        return new StopMatch.Found(option, isRecognised);
    }

    @Override
    public boolean wasPause(int index) {
        return menuAt(index).hasOneOption()
                && landmarksAt(index).stream()
                        .flatMap(option -> counterparts.describedMenuOf(option).stream())
                        .allMatch(LandmarkChoiceMatcher::hasOneOption);
    }

    @Override
    public boolean isGone(int index) {
        return counterpartsOfMenu(index).isEmpty();
    }

    @Override
    public boolean isPause(int index, Step.Choice choice) {
        List<String> offered = cursor.play().optionLandmarks();
        return MenuComparison.hasOneOption(choice)
                && menusOf(offered).allMatch(LandmarkChoiceMatcher::isPause)
                && offered.stream()
                        .flatMap(option -> counterparts.formerMenuOf(option).stream())
                        .allMatch(LandmarkChoiceMatcher::hasOneOption)
                && !(indexed.segments().get(index).stop() instanceof Stop.Menu && isItsMenu(index, offered));
    }

    @Override
    public boolean isShared(Step.Choice choice) {
        // Options that a thread adds are the same wherever they are offered.
        return menusOf(cursor.play().optionLandmarks())
                .allMatch(menu -> isShared(menu) && menu.condition().isEmpty());
    }

    /** One written option is offered several times, as from a thread with arguments. Only its text says which is meant. */
    private int amongRepeats(Input.Selection taken, Step.Choice choice, List<String> offered, String counterpart) {
        String wanted = Numbers.masked(taken.text());
        List<Integer> repeats = IntStream.range(0, offered.size())
                .filter(i -> offered.get(i).equals(counterpart))
                .boxed()
                .collect(toImmutableList());
        for (Predicate<String> fits : List.<Predicate<String>>of(
                taken.text()::equals, text -> Numbers.masked(text).equals(wanted))) {
            List<Integer> found = repeats.stream()
                    .filter(i -> fits.test(choice.options().get(i).text()))
                    .collect(toImmutableList());
            if (!found.isEmpty()) {
                return found.size() == 1 ? found.get(0) : found.contains(taken.index()) ? taken.index() : -1;
            }
        }
        return patched.isTranslated() && repeats.contains(taken.index()) ? taken.index() : -1;
    }

    /** Its label is written as it was, so what play has put into it has changed. */
    private boolean showsSomethingElse(Segment segment, Input.Selection taken, Option now, String counterpart) {
        return !Numbers.masked(now.text()).equals(Numbers.masked(taken.text()))
                && counterparts
                        .described(Counterparts.landmarkOf(segment, taken))
                        .map(LandmarkFingerprint::text)
                        .equals(counterparts.index().find(counterpart).map(LandmarkFingerprint::text));
    }

    /** Its prompt has changed, and a sibling now does what it did. Under the same prompt, that would be a fault mended. */
    private boolean hasSwappedItsEffects(String option, String counterpart) {
        List<String> did = counterparts.described(option).orElseThrow().logic();
        if (did.equals(counterparts.index().find(counterpart).orElseThrow().logic())) {
            return false;
        }
        LandmarkFingerprint menu = counterparts.index().menuOf(counterpart).orElseThrow();
        return menu.options().stream().anyMatch(sibling -> sibling.logic().equals(did))
                && counterparts
                        .describedMenuOf(option)
                        .filter(old -> !old.before().equals(menu.before()))
                        .isPresent();
    }

    private boolean isAtItsOwnMenu(Segment segment, Input.Selection taken, List<String> offered) {
        Optional<LandmarkFingerprint> old = counterparts.describedMenuOf(Counterparts.landmarkOf(segment, taken));
        Optional<String> counterpart =
                old.flatMap(menu -> counterparts.of(menu.id())).map(LandmarkFingerprint::id);
        return counterpart.isPresent()
                && menusOf(offered).anyMatch(menu -> menu.id().equals(counterpart.get()));
    }

    private boolean readsAsItDid(Segment segment, Step.Choice choice) {
        return MenuComparison.offered((Stop.Menu) segment.stop(), choice) > 0
                && MenuComparison.leadFits(segment, cursor.progress());
    }

    private boolean isItsMenu(int index, List<String> offered) {
        Set<String> counterparts = counterpartsOfMenu(index);
        return menusOf(offered).anyMatch(menu -> counterparts.contains(menu.id()));
    }

    /** A choice may gather options from several menus. Those that other choices gather too say least. */
    private Set<String> counterpartsOfMenu(int index) {
        List<LandmarkFingerprint> menus = landmarksAt(index).stream()
                .flatMap(option -> counterparts.describedMenuOf(option).stream())
                .flatMap(menu -> counterparts.of(menu.id()).stream())
                .collect(toImmutableList());
        if (menus.isEmpty()) {
            // Its options may have gone to another menu.
            menus = menusOf(menuAt(index).landmarks().stream()
                            .flatMap(option -> counterparts.of(option).stream())
                            .map(LandmarkFingerprint::id)
                            .collect(toImmutableList()))
                    .collect(toImmutableList());
        }
        boolean hasItsOwn = !menus.stream().allMatch(this::isShared);
        return menus.stream()
                .filter(menu -> !(hasItsOwn && isShared(menu)))
                .map(LandmarkFingerprint::id)
                .collect(toSet());
    }

    private List<String> landmarksAt(int index) {
        return menuAt(index).landmarks().isEmpty() && indexed.inputAt(index) instanceof Input.Selection taken
                ? List.of(taken.id())
                : menuAt(index).landmarks();
    }

    private Stop.Menu menuAt(int index) {
        return (Stop.Menu) indexed.segments().get(index).stop();
    }

    private Stream<LandmarkFingerprint> menusOf(List<String> options) {
        return counterparts.index().menusOf(options);
    }

    private boolean isShared(LandmarkFingerprint menu) {
        return patched.isShared(menu.place());
    }

    /** Whether a menu has one option, which does nothing and which the story never asks about. */
    static boolean isPause(LandmarkFingerprint menu) {
        return hasOneOption(menu)
                && !menu.isRead()
                && menu.options().stream().allMatch(option -> option.logic().isEmpty());
    }

    /** A fallback has no text, and options with one text count as one. */
    private static boolean hasOneOption(LandmarkFingerprint menu) {
        return menu.condition().isEmpty()
                && menu.options().stream()
                                .map(LandmarkFingerprint::text)
                                .filter(text -> !text.isBlank())
                                .distinct()
                                .count()
                        <= 1;
    }
}
