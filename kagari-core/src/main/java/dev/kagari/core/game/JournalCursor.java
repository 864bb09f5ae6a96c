package dev.kagari.core.game;

import dev.kagari.api.state.History;
import dev.kagari.api.state.Moment;
import dev.kagari.core.history.JournalSpan;
import dev.kagari.core.history.Moments;
import dev.kagari.core.player.Journal;
import dev.kagari.core.save.Ids;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** A state game's place in the persisted history. See {@link JournalSpan}. */
final class JournalCursor {
    private record Run(long id, long firstStep) {}

    private final Deque<Run> runs = new ArrayDeque<>();
    private long current;
    /** The last step of the newest run, if this game may add to that run. */
    private long tip = -1;

    private boolean isStored = true;

    /** For a history that was read back, whose steps are given newest first. */
    static JournalCursor resuming(JournalSpan span, List<Journal.Found> steps) {
        var journalCursor = new JournalCursor();
        journalCursor.current = span.current();
        for (int i = 0; i < steps.size(); i++) {
            long run = steps.get(i).run();
            if (i + 1 == steps.size() || steps.get(i + 1).run() != run) {
                journalCursor.runs.addFirst(new Run(run, span.newest() - i));
            }
        }
        return journalCursor;
    }

    /** For a history that is not persisted yet, because it was imported or migrated, or the save had more of it. */
    static JournalCursor unstored() {
        var journalCursor = new JournalCursor();
        journalCursor.isStored = false;
        return journalCursor;
    }

    /** All the steps of such a history, the first time that it is asked. */
    List<Journal.Step> catchUp(History history) {
        if (isStored) {
            return List.of();
        }
        List<Moment> moments = Moments.of(history).all();
        var steps = new ArrayList<Journal.Step>();
        for (int i = 1; i < moments.size(); i++) {
            steps.add(push(moments.get(i - 1), moments.get(i), i));
        }
        current = history.undoable();
        isStored = true;
        return steps;
    }

    Journal.Step push(Moment before, Moment after, int undoable) {
        while (!runs.isEmpty() && runs.getLast().firstStep() > current) {
            runs.removeLast();
        }
        long parent = runs.isEmpty() ? 0 : runs.getLast().id();
        if (tip != current) {
            runs.addLast(new Run(Ids.next(), current + 1));
        }
        tip = ++current;
        Run oldest = runs.removeFirst();
        if (runs.isEmpty() || runs.getFirst().firstStep() > current - undoable) {
            runs.addFirst(oldest);
        }
        return new Journal.Step(runs.getLast().id(), current, parent, before, after);
    }

    void move(int moments) {
        current += moments;
    }

    JournalSpan span(History history) {
        long newest = current + history.redoable();
        long run = 0;
        for (Iterator<Run> back = runs.descendingIterator(); run == 0 && back.hasNext(); ) {
            Run candidate = back.next();
            run = candidate.firstStep() <= newest ? candidate.id() : 0;
        }
        return new JournalSpan(run, current - history.undoable(), current, newest);
    }
}
