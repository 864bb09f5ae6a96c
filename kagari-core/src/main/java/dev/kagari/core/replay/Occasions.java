package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One written choice may ask several things, as in a tunnel that is given its question. A decision belongs to the
 * occasion on which it was made, and the lines before the choice say which that is.
 */
final class Occasions {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final int LINES_OF_A_PROMPT = 6;
    private static final int MENUS_AHEAD = 4;
    private static final double LEAST_LIKENESS = 0.75;

    /** How the choice at which a replay stands relates to the recorded occasion. */
    enum Verdict {
        SAME,
        /** Probably the same. Carrying is safer if the variables come out otherwise. */
        UNSURE,
        /** Its prompt reads a little differently, which is enough for a recovery to ask again. */
        REWORDED,
        /** It is another if the variables come out otherwise. */
        SUSPECT,
        OTHER
    }

    private final Walker walker;
    private final List<Route> routes;
    private final PatchedStory patched;
    /** For each menu and question, how often each line stood at each distance before it. */
    private @Nullable Map<List<Object>, Integer> prompts;

    Occasions(Walker walker, List<Route> routes, PatchedStory patched) {
        this.walker = walker;
        this.patched = patched;
        this.routes = routes;
    }

    static String withoutNumbers(String text) {
        return NUMBER.matcher(text).replaceAll("0");
    }

    /** {@code option} is the one that would be taken, or -1. */
    Verdict judge(int index, int option, BooleanSupplier shared) {
        Route route = routes.get(index);
        List<Print> then = promptOf(route);
        List<String> now = walker.progress().linesBefore(then.size());
        int at = 0;
        while (at < now.size() && then.get(at).matches(now.get(at))) {
            at++;
        }
        if (at == then.size()
                || isStillSaid(route, then, at)
                || IntStream.range(0, at).anyMatch(i -> marksItsOccasion(route, then, i))) {
            return Verdict.SAME;
        }
        boolean isShared = shared.getAsBoolean();
        if (isShared ? isPastThePrompt(at) : (at >= Route.LEADS || count(route.stop()) == 1)) {
            return Verdict.SAME;
        } else if (comesLater(index, Math.max(0, option), then.subList(0, at + 1))
                || (isShared && patched.counterparts().index().rarity().has(then.get(at)))
                || (at < now.size() && count(route.stop(), at, Print.of(now.get(at))) > 0)) {
            return isShared ? Verdict.OTHER : Verdict.UNSURE;
        } else if (!isShared) {
            return Verdict.SAME;
        }
        boolean isUnlike = at == now.size() || then.get(at).likeness(Print.of(now.get(at))) < LEAST_LIKENESS;
        return isUnlike ? Verdict.SUSPECT : Verdict.REWORDED;
    }

    /** A prompt is what a shared place says itself, and the last line of whatever has called it. */
    private boolean isPastThePrompt(int distance) {
        String place = Wording.placeOf(walker.step());
        Chain<Step> steps = walker.progress().backlog();
        return !steps.withoutLast().from(steps.size() - 1 - distance).stream()
                .map(Wording::placeOf)
                .allMatch(place::equals);
    }

    /** The last lines before a stop, nearest first. */
    private static List<Print> promptOf(Route route) {
        List<Caption> shown = linesBefore(route);
        int count = Math.min(LINES_OF_A_PROMPT, shown.size());
        if (count <= route.leads().size()) {
            return route.leads();
        }
        var lines = new ArrayList<Print>(count);
        for (int i = 1; i <= count; i++) {
            lines.add(Print.of(shown.get(shown.size() - i).text()));
        }
        return lines;
    }

    private static List<Caption> linesBefore(Route route) {
        List<Caption> lines = route.lines();
        return route.stop() instanceof Stop.Line && !lines.isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
    }

    /** The line has only got others behind it, or shows other numbers. */
    private boolean isStillSaid(Route route, List<Print> prompt, int distance) {
        List<String> lines = walker.progress().linesBefore(Menus.LINES_COMPARED);
        List<Caption> shown = linesBefore(route);
        int at = shown.size() - 1 - distance;
        String text = at < 0 ? null : withoutNumbers(shown.get(at).text());
        return lines.stream()
                .anyMatch(line -> prompt.get(distance).matches(line)
                        || withoutNumbers(line).equals(text));
    }

    private boolean marksItsOccasion(Route route, List<Print> prompt, int distance) {
        return count(route.stop(), distance, prompt.get(distance)) < count(route.stop());
    }

    /** Whether the same choice comes again soon, and then behind the recorded lines. */
    private boolean comesLater(int index, int option, List<Print> prompt) {
        if (!(walker.step() instanceof Step.Choice choice)) {
            return false;
        }
        List<Step> ahead = walker.probeAlong(index + 1, option, MENUS_AHEAD);
        Route route = routes.get(index);
        return IntStream.range(prompt.size(), ahead.size())
                .filter(i -> ahead.get(i) instanceof Step.Choice later
                        && (choice.id() != null
                                ? choice.id().equals(later.id())
                                : Menus.isRemnant(route.stop(), later)))
                .anyMatch(i -> IntStream.range(0, prompt.size())
                        .allMatch(back -> ahead.get(i - 1 - back) instanceof Step.Line line
                                && prompt.get(back).matches(line.text())));
    }

    private int count(Stop stop) {
        return prompts().getOrDefault(List.of(keyOf(stop)), 0);
    }

    private int count(Stop stop, int distance, Print line) {
        return prompts().getOrDefault(List.of(keyOf(stop), distance, line), 0);
    }

    private Map<List<Object>, Integer> prompts() {
        if (prompts == null) {
            prompts = new HashMap<>();
            for (Route route : routes) {
                if (route.steps() > 0) {
                    Object key = keyOf(route.stop());
                    prompts.merge(List.of(key), 1, Integer::sum);
                    List<Print> prompt = promptOf(route);
                    for (int i = 0; i < prompt.size(); i++) {
                        prompts.merge(List.of(key, i, prompt.get(i)), 1, Integer::sum);
                    }
                }
            }
        }
        return prompts;
    }

    private static Object keyOf(Stop stop) {
        return stop instanceof Stop.Menu menu
                ? (menu.id() != null ? menu.id() : List.of(menu.place(), menu.options()))
                : stop;
    }
}
