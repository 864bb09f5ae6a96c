package dev.kagari.core.game;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Schema;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.history.JournalSpan;
import dev.kagari.core.history.Moments;
import dev.kagari.core.player.Journal;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A state game's save made ready to play: with the longest history that agrees with it, and migrated. */
record RestoredState(Envelope envelope, SaveBody.State state, JournalCursor journalCursor, List<String> notes) {
    /** Throws {@link RejectedStateException} if a migration step fails. */
    static RestoredState of(FullSave save, GameContext context, Schema schema) throws UnreadableException {
        if (!(save.body() instanceof SaveBody.State state)) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.OTHER_KIND, "it holds a story's trace, not a state");
        }
        if (state.provenance().isOfOtherGameThan(context.game())) {
            throw UnreadableException.otherGame(state.provenance());
        }
        int version = state.provenance().schema();
        if (version > schema.version()) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.NEWER_VERSION,
                    "its state has version " + version + ", and this game reads up to " + schema.version());
        }
        var restored = new RestoredState(save.envelope(), state, JournalCursor.unstored(), new ArrayList<>());
        Journal journal = context.store().journal();
        JournalSpan span = save.envelope().span();
        if (journal != null && span != null) {
            restored = restored.withPersisted(journal, span, context.window());
        }
        restored = restored.with(
                restored.state.history().keeping(context.window()), state.backlog(), restored.journalCursor);
        return version == schema.version() ? restored : restored.migrated(schema);
    }

    RestoredState withoutGoneActions(Predicate<String> hasAction) {
        List<BacklogLine> lines = state.backlog().lines();
        Set<String> gone = lines.stream()
                .map(BacklogLine::action)
                .filter(hasAction.negate())
                .collect(Collectors.toSet());
        if (gone.isEmpty()) {
            return this;
        }
        List<ForeignSave.Shown> kept = state.backlog().shown().stream()
                .filter(shown -> !gone.contains(shown.line().action()))
                .collect(toImmutableList());
        notes.add(String.format(
                "The backlog has lost %s of its %s lines, which are no longer in the game.",
                lines.size() - kept.size(), lines.size()));
        return with(state.history(), Backlog.of(kept), journalCursor);
    }

    private RestoredState withPersisted(Journal journal, JournalSpan span, int window) {
        List<Journal.Found> steps = List.of();
        String why = "they are missing from their store, or cannot be read";
        try {
            steps = journal.read(span);
        } catch (IOException e) {
            why = "its store is out of reach (" + e.getMessage() + ")";
        }
        RestoredState best = this;
        History own = state.history();
        long ahead = span.newest() - span.current();
        if (steps.size() >= Math.max(ahead, own.undoable() + own.redoable())) {
            var past = new ArrayList<HistoryStrategy.Link>();
            var future = new ArrayList<HistoryStrategy.Link>();
            steps.stream().skip(ahead).forEach(step -> past.add(step.patches().back()));
            steps.stream()
                    .limit(ahead)
                    .forEach(step -> future.add(step.patches().forward()));
            best = with(
                    History.of(own.current(), past, Lists.reverse(future)),
                    state.backlog(),
                    JournalCursor.resuming(span, steps));
        }
        History found = best.state.history();
        long had = Math.min(window, span.current() - span.oldest()) + Math.min(window, ahead);
        long has = (long) Math.min(window, found.undoable()) + Math.min(window, found.redoable());
        if (has < had) {
            notes.add(String.format(
                    "The save is whole, but %s of the %s moments of its undo history were dropped: %s.",
                    had - has, had, why));
        }
        return best;
    }

    private RestoredState migrated(Schema schema) {
        Moments moments = Moments.of(state.history());
        var migrated = new Moments(
                moments.all().stream().map(moment -> migrate(moment, schema)).collect(toImmutableList()),
                moments.index());
        List<ForeignSave.Shown> backlog = state.backlog().shown().stream()
                .map(shown -> shown.line().restorable()
                        ? new ForeignSave.Shown(shown.line(), migrate(shown.moment(), schema))
                        : shown)
                .collect(toImmutableList());
        return with(migrated.toHistory(), Backlog.of(backlog), JournalCursor.unstored());
    }

    private Moment migrate(Moment saved, Schema schema) {
        Moment moment = saved;
        for (int version = state.provenance().schema(); version < schema.version(); version++) {
            try {
                moment = requireNonNull(schema.steps().get(version - 1).apply(moment), "it returned null");
            } catch (Exception | Error e) {
                throw new RejectedStateException("the migration to version " + (version + 1), e);
            }
        }
        return moment;
    }

    private RestoredState with(History history, Backlog backlog, JournalCursor itsJournalCursor) {
        return new RestoredState(
                envelope, new SaveBody.State(history, backlog, state.provenance()), itsJournalCursor, notes);
    }
}
