package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a game's {@code history} as a backlog. */
final class HistoryReader {
    private static final int LINE_BYTES = 512;

    /**
     * What a history holds.
     *
     * @param entries what {@link EnvelopeKeys#HISTORY} keeps
     * @param latest the last snapshot, or the empty moment
     */
    record History(List<ForeignSave.Shown> backlog, Value.Fields entries, Moment latest) {}

    private HistoryReader() {}

    static History read(@Nullable Value json, GameReader games, HeapBudget budget) throws IOException {
        if (json != null && !(json instanceof Value.Null) && !(json instanceof Value.Items)) {
            throw new IOException("its history is not a list");
        }
        List<Value> history = UntrustedValues.items(json);
        budget.hold((long) LINE_BYTES * history.size());
        var backlog = new ArrayList<ForeignSave.Shown>();
        var entries = new LinkedHashMap<String, Value>();
        Moment latest = Moment.EMPTY;
        for (Value entry : history) {
            int number = backlog.size() + 1;
            String place = "history entry " + number;
            if (!(UntrustedValues.field(entry, "element") instanceof Value.Fields element)) {
                throw new IOException(place + " has no element");
            }
            Value snapshot = entry.asFields().values().getOrDefault("snapshot", Value.NULL);
            boolean restorable = !(snapshot instanceof Value.Null);
            if (restorable) {
                latest = games.read(snapshot, number, latest, "the snapshot of " + place);
            }
            String token = tokenOf(entry, number, entries.keySet());
            var line = new BacklogLine(
                    token,
                    textOf(entry, "actionId"),
                    UntrustedValues.field(element, "character") instanceof Value.Text speaker ? speaker.value() : null,
                    textOf(element, "text"),
                    element,
                    restorable);
            backlog.add(new ForeignSave.Shown(line, restorable ? latest : Moment.EMPTY));
            entries.put(
                    token,
                    Value.Fields.EMPTY
                            .with(EnvelopeKeys.POSITION, Value.of(number - 1L))
                            .with(
                                    EnvelopeKeys.ENTRY,
                                    SharedValues.hollow(entry.asFields(), Set.of("element", "snapshot"))));
        }
        return new History(backlog, Value.fields(entries), latest);
    }

    /** The entry's own, or else one that is the same at each import. */
    private static String tokenOf(Value entry, int number, Set<String> taken) {
        String token = textOf(entry, "token");
        for (int attempt = 0; token.isEmpty() || taken.contains(token); attempt++) {
            token = "imported-" + number + (attempt == 0 ? "" : "-" + attempt);
        }
        return token;
    }

    private static String textOf(Value object, String name) {
        return UntrustedValues.field(object, name) instanceof Value.Text text ? text.value() : "";
    }
}
