package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that core knows of a playthrough at one moment, apart from the story's own state.
 *
 * @param backlog the steps up to this one; after a load from a snapshot, only those since the snapshot
 * @param index the current step's index in the whole backlog, or -1 before the first
 * @param heard what has come in since the last input
 * @param between whether the story has left the current step and not yet entered the next
 * @param lastMenu the index of the latest choice or question, or -1
 * @param decisions how many selections and answers the player has given
 * @param restored the route to this step, where the backlog is too short to tell it
 */
record Progress(
        Chain<Leg> legs,
        Chain<Step> backlog,
        int index,
        Heard heard,
        boolean between,
        Caption caption,
        int lastMenu,
        int decisions,
        @Nullable Route restored) {
    static final Progress START =
            new Progress(Chain.empty(), Chain.empty(), -1, Heard.NOTHING, true, Caption.NONE, -1, 0, null);

    /** The progress at a bookmark's step, which is not known until the story has been restored. */
    static Progress atBookmark(Trace trace, Bookmark bookmark, Step step) {
        Chain<Leg> before = trace.legs().first(bookmark.leg());
        Route route = bookmark.leg() == trace.legs().size()
                ? trace.last()
                : trace.legs().first(bookmark.leg() + 1).last().route();
        return new Progress(
                before,
                Chain.<Step>empty().plus(step),
                route.at(),
                Heard.on(route),
                false,
                bookmark.caption(),
                route.at(),
                (int) before.toList().stream().filter(Leg::isDecision).count(),
                route);
    }

    Progress entering(Step step, Heard soFar) {
        return new Progress(
                legs,
                backlog.plus(step),
                index + 1,
                soFar,
                false,
                step instanceof Step.Line line ? new Caption(line.speaker(), line.text()) : caption,
                step instanceof Step.Choice || step instanceof Step.Question ? index + 1 : lastMenu,
                decisions,
                null);
    }

    Progress after(Leg leg, Heard since) {
        return new Progress(
                legs.plus(leg),
                backlog,
                index,
                since,
                leg.input().moves(),
                caption,
                lastMenu,
                decisions + (leg.isDecision() ? 1 : 0),
                null);
    }

    Step step() {
        return backlog.last();
    }

    /** Whether the story goes on without an input. */
    boolean canAdvance() {
        return between || step() instanceof Step.Line;
    }

    /** The number of steps entered since the last input. */
    int stepsOnRoute() {
        return index - (legs.isEmpty() ? -1 : legs.last().route().at());
    }

    /** The steps entered since the last input. */
    List<Step> passage() {
        return backlog.from(Math.max(0, backlog.size() - stepsOnRoute()));
    }

    /** The line just before the current step, if it was a line. */
    Step.@Nullable Line lead() {
        return backlog.size() > 1 && backlog.withoutLast().last() instanceof Step.Line line ? line : null;
    }

    /** The texts of the lines that come just before the current step, nearest first. */
    List<String> linesBefore(int most) {
        var lines = new ArrayList<String>(Route.LEADS);
        for (Chain<Step> rest = backlog.withoutLast();
                lines.size() < most && !rest.isEmpty() && rest.last() instanceof Step.Line line;
                rest = rest.withoutLast()) {
            lines.add(line.text());
        }
        return lines;
    }

    Route route() {
        if (restored != null) {
            return restored;
        }
        if (stepsOnRoute() == 0) {
            Route before = legs.last().route();
            return new Route(
                    index,
                    0,
                    Response.NONE,
                    before.leads(),
                    before.stop(),
                    List.of(),
                    heard.resultList(),
                    heard.drawList());
        }
        List<Step> passage = passage();
        return new Route(
                index,
                passage.size(),
                Response.of(passage, Response.RECORDED_PARTS),
                leads(),
                stop(passage),
                linesIn(passage),
                heard.resultList(),
                heard.drawList());
    }

    private static List<Caption> linesIn(List<Step> passage) {
        int count = passage.size() - (passage.get(passage.size() - 1) instanceof Step.Line ? 0 : 1);
        var lines = new ArrayList<Caption>(Math.min(count, Route.MOST_LINES));
        for (int i = Math.max(0, count - Route.MOST_LINES); i < count; i++) {
            var line = (Step.Line) passage.get(i);
            lines.add(new Caption(line.speaker(), line.text()));
        }
        return lines;
    }

    private List<Print> leads() {
        var leads = new ArrayList<Print>(Route.LEADS);
        linesBefore(Route.LEADS).forEach(line -> leads.add(Print.of(line)));
        return List.copyOf(leads);
    }

    private Stop stop(List<Step> passage) {
        Step step = step();
        if (step instanceof Step.Line line) {
            long same = passage.stream()
                    .filter(other ->
                            other instanceof Step.Line twin && twin.text().equals(line.text()))
                    .count();
            return new Stop.Line(line.place(), line.speaker(), Print.of(line.text()), line.twin(), (int) same - 1, "");
        } else if (step instanceof Step.Choice choice) {
            var options = new ArrayList<Print>(choice.options().size());
            choice.options().forEach(option -> options.add(Print.of(option.text())));
            return new Stop.Menu(choice.place(), choice.id(), options, List.of());
        } else if (step instanceof Step.Question question) {
            return new Stop.Question(question.id());
        }
        return new Stop.End(stepsOnRoute() > 1 ? requireNonNull(lead()).place() : null, "");
    }
}
