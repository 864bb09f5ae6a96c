package dev.kagari.core.history;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.backport.Streams;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines that a state game has shown, each with the game as it was there. Immutable. */
public final class Backlog {
    public static final Backlog EMPTY = new Backlog(null, History.of(Moment.EMPTY));

    private static final String MARK = "line";
    private static final Pattern OWN_TOKEN = Pattern.compile("([0-9]{1,18})\\.[0-9a-f]{16}");

    /** A line, and the way to its moment from that of the line after it. */
    public record Entry(BacklogLine line, Patch patch) implements HistoryStrategy.Link {
        @Override
        public Moment follow(Moment from) {
            return patch.follow(from);
        }

        /** The line alone, which can be read but not returned to. */
        public Entry withoutMoment() {
            return new Entry(
                    new BacklogLine(line.token(), line.action(), line.speaker(), line.text(), line.details(), false),
                    new Patch(null, List.of(), List.of()));
        }
    }

    private final @Nullable BacklogLine newest;
    /** At the newest line's moment, with an entry for each older line. */
    private final History moments;

    private Backlog(@Nullable BacklogLine newest, History moments) {
        this.newest = newest;
        this.moments = moments;
    }

    public static Backlog of(List<ForeignSave.Shown> oldestFirst) {
        Backlog backlog = EMPTY;
        for (ForeignSave.Shown shown : oldestFirst) {
            Moment moment = shown.line().restorable() ? shown.moment() : backlog.moments.current();
            backlog = backlog.plus(shown.line(), moment, Integer.MAX_VALUE);
        }
        return backlog;
    }

    /** The reverse of {@link #entriesFrom}. */
    public static Backlog of(Moment start, List<Entry> newestFirst) {
        if (newestFirst.isEmpty()) {
            return EMPTY;
        }
        Entry first = newestFirst.get(0);
        List<HistoryStrategy.Link> older = List.copyOf(newestFirst.subList(1, newestFirst.size()));
        return new Backlog(first.line(), History.of(first.follow(start), older, List.of()));
    }

    public Backlog plus(BacklogLine line, Moment moment, int most) {
        BacklogLine before = newest;
        return new Backlog(
                line,
                before == null
                        ? History.of(moment)
                        : moments.push(moment, (from, to) -> new Entry(before, Patch.between(from, to)))
                                .keeping(most - 1));
    }

    /** A token for the line that follows a moment. It counts, so that it has a place even once its line has gone. */
    public static String tokenAfter(Moment moment, long unique) {
        return (numberOf(moment.parts().getOrDefault(MARK, Value.NULL)) + 1) + "." + Hex.of(unique);
    }

    /** Notes in a moment which line was the last, so that the backlog can follow an undo. */
    public static Moment mark(Moment moment, BacklogLine last) {
        return moment.withParts(moment.parts().with(MARK, Value.of(last.token())));
    }

    /** The same for a moment that shows no line of its own. */
    public Moment mark(Moment moment) {
        if (moment.parts().containsKey(MARK)) {
            return moment;
        }
        return newest == null ? moment.withParts(moment.parts().with(MARK, Value.NULL)) : mark(moment, newest);
    }

    /** Without the lines that came after the one that the moment is marked with. */
    public Backlog upTo(Moment moment) {
        Value mark = newest == null ? null : moment.parts().get(MARK);
        if (newest == null || mark == null || mark.equals(Value.of(newest.token()))) {
            return this;
        }
        List<Value> tokens =
                lines().stream().map(line -> Value.of(line.token())).collect(toImmutableList());
        int kept = tokens.contains(mark)
                ? tokens.indexOf(mark) + 1
                : Streams.takeWhile(tokens, token -> numberOf(token) < numberOf(mark))
                        .size();
        return kept == tokens.size() ? this : of(shown().subList(0, kept));
    }

    /** 0 for an imported line, or none. */
    private static long numberOf(Value token) {
        Matcher own = OWN_TOKEN.matcher(token instanceof Value.Text text ? text.value() : "");
        return own.matches() ? Long.parseLong(own.group(1)) : 0;
    }

    public @Nullable BacklogLine newest() {
        return newest;
    }

    /** Oldest first. */
    public List<BacklogLine> lines() {
        return Lists.reverse(entriesFrom(moments.current())).stream()
                .map(Entry::line)
                .collect(toImmutableList());
    }

    /** Oldest first. */
    public List<ForeignSave.Shown> shown() {
        var shown = new ArrayList<ForeignSave.Shown>();
        Moment reached = moments.current();
        for (Entry entry : entriesFrom(reached)) {
            reached = entry.follow(reached);
            shown.add(new ForeignSave.Shown(entry.line(), entry.line().restorable() ? reached : Moment.EMPTY));
        }
        return Lists.reverse(shown);
    }

    /** Newest first, and leading away from the given moment. */
    public List<Entry> entriesFrom(Moment start) {
        var entries = new ArrayList<Entry>();
        if (newest != null) {
            entries.add(new Entry(newest, Patch.between(start, moments.current())));
            moments.past().forEach(link -> entries.add((Entry) link));
        }
        return entries;
    }
}
