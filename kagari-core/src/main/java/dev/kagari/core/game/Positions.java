package dev.kagari.core.game;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Position;
import dev.kagari.api.story.Step;
import dev.kagari.core.store.MetaStore;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Steps as the host sees them, with the player's read flags. */
record Positions(MetaStore meta) {
    /** A step that is now being shown, and so counts as read from here on. */
    Position entering(Step step) {
        return of(step, meta::visit);
    }

    /** A step that is only being looked at. */
    Position glimpse(Step step) {
        return of(step, meta::isRead);
    }

    List<BacklogEntry> backlog(List<Step> steps, Map<Integer, String> replies) {
        return IntStream.range(0, steps.size())
                .mapToObj(i -> new BacklogEntry(glimpse(steps.get(i)), replies.get(i)))
                .toList();
    }

    private static Position of(Step step, Predicate<Step.Line> read) {
        if (step instanceof Step.Line line) {
            return new Position.Line(line.speaker(), line.text(), line.tags(), line.voice(), read.test(line));
        } else if (step instanceof Step.Choice choice) {
            return new Position.Choice(choice.options(), choice.tags());
        } else if (step instanceof Step.Question question) {
            return new Position.Question(question.text());
        }
        return new Position.End(((Step.End) step).tags());
    }
}
