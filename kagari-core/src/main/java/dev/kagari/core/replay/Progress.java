package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import dev.kagari.core.trace.TurnBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that core knows of a playthrough at one moment, apart from the story's own state.
 *
 * @param backlog the steps up to this one; after a load from a snapshot, only those since the snapshot
 * @param index the current step's index in the whole backlog, or -1 before the first
 * @param inputs what has come in since the last input
 * @param between whether the story has left the current step and not yet entered the next
 * @param lastMenu the index of the latest choice or question, or -1
 * @param decisions how many selections and answers the player has given
 * @param restored the segment to this step, where the backlog is too short to tell it
 */
record Progress(
        PersistentList<Turn> turns,
        PersistentList<Step> backlog,
        int index,
        ExternalInputs inputs,
        boolean between,
        Caption caption,
        int lastMenu,
        int decisions,
        @Nullable Segment restored) {
    static final Progress START = new Progress(
            PersistentList.empty(),
            PersistentList.empty(),
            -1,
            ExternalInputs.NOTHING,
            true,
            Caption.NONE,
            -1,
            0,
            null);

    /** The progress at a bookmark's step, which is not known until the story has been restored. */
    static Progress atBookmark(Trace trace, ChoiceSnapshot bookmark, Step step) {
        PersistentList<Turn> before = trace.turns().first(bookmark.turn());
        Segment segment = bookmark.turn() == trace.turns().size()
                ? trace.last()
                : trace.turns().first(bookmark.turn() + 1).last().segment();
        return new Progress(
                before,
                PersistentList.<Step>empty().plus(step),
                segment.at(),
                ExternalInputs.on(segment),
                false,
                bookmark.caption(),
                segment.at(),
                TurnBlock.decisionsIn(before),
                segment);
    }

    Progress entering(Step step, ExternalInputs soFar) {
        return new Progress(
                turns,
                backlog.plus(step),
                index + 1,
                soFar,
                false,
                step instanceof Step.Line line ? new Caption(line.speaker(), line.text()) : caption,
                step instanceof Step.Choice || step instanceof Step.Question ? index + 1 : lastMenu,
                decisions,
                null);
    }

    Progress after(Turn turn, ExternalInputs since) {
        return new Progress(
                turns.plus(turn),
                backlog,
                index,
                since,
                turn.input().moves(),
                caption,
                lastMenu,
                decisions + (turn.isDecision() ? 1 : 0),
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
    int stepsOnSegment() {
        return index - (turns.isEmpty() ? -1 : turns.last().segment().at());
    }

    /** The steps entered since the last input. */
    List<Step> passage() {
        return backlog.from(Math.max(0, backlog.size() - stepsOnSegment()));
    }

    /** The line just before the current step, if it was a line. */
    Step.@Nullable Line lead() {
        return backlog.size() > 1 && backlog.withoutLast().last() instanceof Step.Line line ? line : null;
    }

    /** The texts of the lines that come just before the current step, nearest first. */
    List<String> linesBefore(int most) {
        var lines = new ArrayList<String>(Segment.LEADS);
        for (PersistentList<Step> rest = backlog.withoutLast();
                lines.size() < most && !rest.isEmpty() && rest.last() instanceof Step.Line line;
                rest = rest.withoutLast()) {
            lines.add(line.text());
        }
        return lines;
    }

    Segment segment() {
        if (restored != null) {
            return restored;
        }
        if (stepsOnSegment() == 0) {
            Segment before = turns.last().segment();
            return new Segment(
                    index,
                    0,
                    Response.NONE,
                    before.leads(),
                    before.stop(),
                    List.of(),
                    inputs.resultList(),
                    inputs.drawList());
        }
        List<Step> passage = passage();
        return new Segment(
                index,
                passage.size(),
                Response.of(passage, Response.RECORDED_PARTS),
                leads(),
                stop(passage),
                linesIn(passage),
                inputs.resultList(),
                inputs.drawList());
    }

    private static List<Caption> linesIn(List<Step> passage) {
        int count = passage.size() - (passage.get(passage.size() - 1) instanceof Step.Line ? 0 : 1);
        var lines = new ArrayList<Caption>(Math.min(count, Segment.MOST_LINES));
        for (int i = Math.max(0, count - Segment.MOST_LINES); i < count; i++) {
            var line = (Step.Line) passage.get(i);
            lines.add(new Caption(line.speaker(), line.text()));
        }
        return lines;
    }

    private List<TextFingerprint> leads() {
        var leads = new ArrayList<TextFingerprint>(Segment.LEADS);
        linesBefore(Segment.LEADS).forEach(line -> leads.add(TextFingerprint.of(line)));
        return List.copyOf(leads);
    }

    private Stop stop(List<Step> passage) {
        Step step = step();
        if (step instanceof Step.Line line) {
            long same = passage.stream()
                    .filter(other -> other instanceof Step.Line lookalike
                            && lookalike.text().equals(line.text()))
                    .count();
            return new Stop.Line(
                    line.place(),
                    line.speaker(),
                    TextFingerprint.of(line.text()),
                    line.hints().occurrence(),
                    (int) same - 1,
                    "");
        } else if (step instanceof Step.Choice choice) {
            var options = new ArrayList<TextFingerprint>(choice.options().size());
            choice.options().forEach(option -> options.add(TextFingerprint.of(option.text())));
            return new Stop.Menu(choice.place(), choice.id(), options, List.of());
        } else if (step instanceof Step.Question question) {
            return new Stop.Question(question.id());
        }
        return new Stop.End(stepsOnSegment() > 1 ? requireNonNull(lead()).place() : null, "");
    }

    /** With only the last so many steps of its backlog, or more if it needs them. */
    Progress keeping(int steps) {
        int kept = Math.max(steps, stepsOnSegment() + Segment.LEADS + 1);
        return backlog.size() <= kept
                ? this
                : new Progress(
                        turns,
                        PersistentList.of(backlog.from(backlog.size() - kept)),
                        index,
                        inputs,
                        between,
                        caption,
                        lastMenu,
                        decisions,
                        restored);
    }
}
