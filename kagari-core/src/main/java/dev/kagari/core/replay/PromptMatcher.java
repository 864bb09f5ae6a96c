package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Numbers;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One written choice may ask several things, as in a tunnel that is given its question. A decision belongs to the
 * occasion on which it was made, and the lines before the choice say which that is.
 */
final class PromptMatcher {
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

    private final ReplayCursor cursor;
    private final List<Segment> segments;
    private final PatchedStory patched;
    /** For each menu and question, how often each line stood at each distance before it. */
    private @Nullable Map<List<Object>, Integer> prompts;

    PromptMatcher(ReplayCursor cursor, List<Segment> segments, PatchedStory patched) {
        this.cursor = cursor;
        this.patched = patched;
        this.segments = segments;
    }

    /** {@code option} is the one that would be taken, or -1. */
    Verdict judge(int index, int option, BooleanSupplier shared) {
        Segment segment = segments.get(index);
        List<TextFingerprint> then = promptOf(segment);
        List<String> now = cursor.progress().linesBefore(then.size());
        int at = 0;
        while (at < now.size() && then.get(at).matches(now.get(at))) {
            at++;
        }
        if (at == then.size()
                || isStillSaid(segment, then, at)
                || IntStream.range(0, at).anyMatch(i -> marksItsOccasion(segment, then, i))) {
            return Verdict.SAME;
        }
        boolean isShared = shared.getAsBoolean();
        if (isShared ? isPastThePrompt(at) : (at >= Segment.LEADS || count(segment.stop()) == 1)) {
            return Verdict.SAME;
        } else if (comesLater(index, Math.max(0, option), then.subList(0, at + 1))
                || (isShared && patched.counterparts().index().frequencies().has(then.get(at)))
                || (at < now.size() && count(segment.stop(), at, TextFingerprint.of(now.get(at))) > 0)) {
            return isShared ? Verdict.OTHER : Verdict.UNSURE;
        } else if (!isShared) {
            return Verdict.SAME;
        }
        boolean isUnlike = at == now.size() || then.get(at).likeness(TextFingerprint.of(now.get(at))) < LEAST_LIKENESS;
        return isUnlike ? Verdict.SUSPECT : Verdict.REWORDED;
    }

    /** A prompt is what a shared place says itself, and the last line of whatever has called it. */
    private boolean isPastThePrompt(int distance) {
        String place = StepDescriptions.placeOf(cursor.step());
        PersistentList<Step> steps = cursor.progress().backlog();
        return !steps.withoutLast().from(steps.size() - 1 - distance).stream()
                .map(StepDescriptions::placeOf)
                .allMatch(place::equals);
    }

    /** The last lines before a stop, nearest first. */
    private static List<TextFingerprint> promptOf(Segment segment) {
        List<Caption> shown = linesBefore(segment);
        int count = Math.min(LINES_OF_A_PROMPT, shown.size());
        if (count <= segment.leads().size()) {
            return segment.leads();
        }
        var lines = new ArrayList<TextFingerprint>(count);
        for (int i = 1; i <= count; i++) {
            lines.add(TextFingerprint.of(shown.get(shown.size() - i).text()));
        }
        return lines;
    }

    private static List<Caption> linesBefore(Segment segment) {
        List<Caption> lines = segment.lines();
        return segment.stop() instanceof Stop.Line && !lines.isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
    }

    /** The line has only got others behind it, or shows other numbers. */
    private boolean isStillSaid(Segment segment, List<TextFingerprint> prompt, int distance) {
        List<String> lines = cursor.progress().linesBefore(MenuComparison.LINES_COMPARED);
        List<Caption> shown = linesBefore(segment);
        int at = shown.size() - 1 - distance;
        String text = at < 0 ? null : Numbers.masked(shown.get(at).text());
        return lines.stream()
                .anyMatch(line -> prompt.get(distance).matches(line)
                        || Numbers.masked(line).equals(text));
    }

    private boolean marksItsOccasion(Segment segment, List<TextFingerprint> prompt, int distance) {
        return count(segment.stop(), distance, prompt.get(distance)) < count(segment.stop());
    }

    /** Whether the same choice comes again soon, and then behind the recorded lines. */
    private boolean comesLater(int index, int option, List<TextFingerprint> prompt) {
        if (!(cursor.step() instanceof Step.Choice choice)) {
            return false;
        }
        List<Step> ahead = cursor.probeAlong(index + 1, option, MENUS_AHEAD);
        Segment segment = segments.get(index);
        return IntStream.range(prompt.size(), ahead.size())
                .filter(i -> ahead.get(i) instanceof Step.Choice later
                        && (choice.id() != null
                                ? choice.id().equals(later.id())
                                : MenuComparison.hasPartOf(segment.stop(), later)))
                .anyMatch(i -> IntStream.range(0, prompt.size())
                        .allMatch(back -> ahead.get(i - 1 - back) instanceof Step.Line line
                                && prompt.get(back).matches(line.text())));
    }

    private int count(Stop stop) {
        return prompts().getOrDefault(List.of(keyOf(stop)), 0);
    }

    private int count(Stop stop, int distance, TextFingerprint line) {
        return prompts().getOrDefault(List.of(keyOf(stop), distance, line), 0);
    }

    private Map<List<Object>, Integer> prompts() {
        if (prompts == null) {
            prompts = new HashMap<>();
            for (Segment segment : segments) {
                if (segment.steps() > 0) {
                    Object key = keyOf(segment.stop());
                    prompts.merge(List.of(key), 1, Integer::sum);
                    List<TextFingerprint> prompt = promptOf(segment);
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
