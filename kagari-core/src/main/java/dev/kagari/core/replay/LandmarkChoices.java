package dev.kagari.core.replay;

import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkPrint;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows menus and options by their landmarks, which have been paired for the whole story before the replay began. */
final class LandmarkChoices implements ChoiceMatcher {
    private final Walker walker;
    private final Itinerary itinerary;
    private final Counterparts counterparts;
    private final PatchedStory patched;

    LandmarkChoices(Walker walker, Itinerary itinerary, PatchedStory patched) {
        this.walker = walker;
        this.itinerary = itinerary;
        this.patched = patched;
        counterparts = patched.counterparts();
    }

    @Override
    public Match match(int index, Step.Choice choice) {
        Route route = itinerary.routes().get(index);
        List<String> offered = walker.play().optionLandmarks();
        if (!(itinerary.inputAt(index) instanceof Input.Selection taken)) {
            return isItsMenu(index, offered)
                    ? new Match.Found(-1, readsAsItDid(route, choice))
                    : new Match.Missing(false);
        }
        String heir = counterparts
                .of(Counterparts.landmarkOf(route, taken))
                .map(LandmarkPrint::id)
                .orElse("");
        int first = offered.indexOf(heir);
        // An option that has gone to another menu is offered on other terms there.
        if (first < 0 || !isAtItsOwnMenu(route, taken, offered)) {
            return new Match.Missing(isItsMenu(index, offered));
        }
        int option = first == offered.lastIndexOf(heir) ? first : amongRepeats(taken, choice, offered, heir);
        if (option < 0) {
            return new Match.Missing(true);
        }
        Option now = choice.options().get(option);
        boolean isRecognised =
                now.text().equals(taken.text()) || (taken.stable() && now.id().equals(taken.id()));
        if (!isRecognised && showsSomethingElse(route, taken, now, heir)) {
            walker.suspect("The option " + Wording.option(taken) + " now reads " + Wording.quote(now.text()) + ".");
        }
        if (hasSwappedItsEffects(Counterparts.landmarkOf(route, taken), heir)) {
            walker.suspect("The choice with the option " + Wording.option(taken) + " may now ask the opposite.");
        }
        return new Match.Found(option, isRecognised);
    }

    @Override
    public boolean wasPause(int index) {
        return menuAt(index).isLone()
                && landmarksAt(index).stream()
                        .flatMap(option -> counterparts.describedMenuOf(option).stream())
                        .allMatch(LandmarkChoices::hasOneOption);
    }

    @Override
    public boolean isGone(int index) {
        return heirsOfMenu(index).isEmpty();
    }

    @Override
    public boolean isPause(int index, Step.Choice choice) {
        List<String> offered = walker.play().optionLandmarks();
        return Menus.isLone(choice)
                && menusOf(offered).allMatch(LandmarkChoices::isPause)
                && offered.stream()
                        .flatMap(option -> counterparts.formerMenuOf(option).stream())
                        .allMatch(LandmarkChoices::hasOneOption)
                && !(itinerary.routes().get(index).stop() instanceof Stop.Menu && isItsMenu(index, offered));
    }

    @Override
    public boolean isShared(Step.Choice choice) {
        // Options that a thread adds are the same wherever they are offered.
        return menusOf(walker.play().optionLandmarks())
                .allMatch(menu -> isShared(menu) && menu.condition().isEmpty());
    }

    /** One written option is offered several times, as from a thread with arguments. Only its text says which is meant. */
    private int amongRepeats(Input.Selection taken, Step.Choice choice, List<String> offered, String heir) {
        String wanted = Occasions.withoutNumbers(taken.text());
        List<Integer> repeats = IntStream.range(0, offered.size())
                .filter(i -> offered.get(i).equals(heir))
                .boxed()
                .toList();
        for (Predicate<String> fits : List.<Predicate<String>>of(
                taken.text()::equals, text -> Occasions.withoutNumbers(text).equals(wanted))) {
            List<Integer> found = repeats.stream()
                    .filter(i -> fits.test(choice.options().get(i).text()))
                    .toList();
            if (!found.isEmpty()) {
                return found.size() == 1 ? found.get(0) : found.contains(taken.index()) ? taken.index() : -1;
            }
        }
        return patched.isTranslated() && repeats.contains(taken.index()) ? taken.index() : -1;
    }

    /** Its label is written as it was, so what play has put into it has changed. */
    private boolean showsSomethingElse(Route route, Input.Selection taken, Option now, String heir) {
        return !Occasions.withoutNumbers(now.text()).equals(Occasions.withoutNumbers(taken.text()))
                && counterparts
                        .described(Counterparts.landmarkOf(route, taken))
                        .map(LandmarkPrint::text)
                        .equals(counterparts.index().find(heir).map(LandmarkPrint::text));
    }

    /** Its prompt has changed, and a sibling now does what it did. Under the same prompt, that would be a fault mended. */
    private boolean hasSwappedItsEffects(String option, String heir) {
        List<String> did = counterparts.described(option).orElseThrow().logic();
        if (did.equals(counterparts.index().find(heir).orElseThrow().logic())) {
            return false;
        }
        LandmarkPrint menu = counterparts.index().menuOf(heir).orElseThrow();
        return menu.options().stream().anyMatch(sibling -> sibling.logic().equals(did))
                && counterparts
                        .describedMenuOf(option)
                        .filter(old -> !old.before().equals(menu.before()))
                        .isPresent();
    }

    private boolean isAtItsOwnMenu(Route route, Input.Selection taken, List<String> offered) {
        Optional<LandmarkPrint> old = counterparts.describedMenuOf(Counterparts.landmarkOf(route, taken));
        Optional<String> heir = old.flatMap(menu -> counterparts.of(menu.id())).map(LandmarkPrint::id);
        return heir.isPresent() && menusOf(offered).anyMatch(menu -> menu.id().equals(heir.get()));
    }

    private boolean readsAsItDid(Route route, Step.Choice choice) {
        return Menus.offered((Stop.Menu) route.stop(), choice) > 0 && Menus.leadFits(route, walker.progress());
    }

    private boolean isItsMenu(int index, List<String> offered) {
        Set<String> heirs = heirsOfMenu(index);
        return menusOf(offered).anyMatch(menu -> heirs.contains(menu.id()));
    }

    /** A choice may gather options from several menus. Those that other choices gather too say least. */
    private Set<String> heirsOfMenu(int index) {
        List<LandmarkPrint> heirs = landmarksAt(index).stream()
                .flatMap(option -> counterparts.describedMenuOf(option).stream())
                .flatMap(menu -> counterparts.of(menu.id()).stream())
                .toList();
        if (heirs.isEmpty()) {
            // Its options may have gone to another menu.
            heirs = menusOf(menuAt(index).landmarks().stream()
                            .flatMap(option -> counterparts.of(option).stream())
                            .map(LandmarkPrint::id)
                            .toList())
                    .toList();
        }
        boolean hasItsOwn = !heirs.stream().allMatch(this::isShared);
        return heirs.stream()
                .filter(menu -> !(hasItsOwn && isShared(menu)))
                .map(LandmarkPrint::id)
                .collect(toSet());
    }

    private List<String> landmarksAt(int index) {
        return menuAt(index).landmarks().isEmpty() && itinerary.inputAt(index) instanceof Input.Selection taken
                ? List.of(taken.id())
                : menuAt(index).landmarks();
    }

    private Stop.Menu menuAt(int index) {
        return (Stop.Menu) itinerary.routes().get(index).stop();
    }

    private Stream<LandmarkPrint> menusOf(List<String> options) {
        return counterparts.index().menusOf(options);
    }

    private boolean isShared(LandmarkPrint menu) {
        return patched.isShared(menu.place());
    }

    /** Whether a menu has one option, which does nothing and which the story never asks about. */
    static boolean isPause(LandmarkPrint menu) {
        return hasOneOption(menu)
                && !menu.isRead()
                && menu.options().stream().allMatch(option -> option.logic().isEmpty());
    }

    /** A fallback has no text, and options with one text count as one. */
    private static boolean hasOneOption(LandmarkPrint menu) {
        return menu.condition().isEmpty()
                && menu.options().stream()
                                .map(LandmarkPrint::text)
                                .filter(text -> !text.isBlank())
                                .distinct()
                                .count()
                        <= 1;
    }
}
