package dev.kagari.importers.narraleaf;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import dev.kagari.json.Losses;
import dev.kagari.json.UntrustedValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Writes the backlog as the {@code history} that leads to a save's current moment. */
final class HistoryWriter {
    private final ForeignSave save;
    private final Map<String, Value> imported;

    HistoryWriter(ForeignSave save) {
        this.save = save;
        this.imported = UntrustedValues.fields(UntrustedValues.field(save.envelope(), EnvelopeKeys.HISTORY));
    }

    /** The backlog without the lines that were undone. */
    List<ForeignSave.Shown> linesSoFar() {
        long lines = PartNames.linesOf(save.current());
        return save.backlog().stream()
                .filter(shown -> UntrustedValues.field(imported.get(shown.line().token()), EnvelopeKeys.POSITION)
                                instanceof Value.Int position
                        ? position.value() < lines
                        : PartNames.linesOf(shown.moment()) <= lines && !isUndone(shown.moment()))
                .collect(toImmutableList());
    }

    boolean endsAsImported(List<ForeignSave.Shown> lines) {
        return lines.isEmpty()
                || Value.of(imported.size() - 1L)
                        .equals(UntrustedValues.field(
                                imported.get(lines.get(lines.size() - 1).line().token()), EnvelopeKeys.POSITION));
    }

    Value write(List<ForeignSave.Shown> lines, GameWriter games, Losses losses) throws Limits.Exceeded {
        var entries = new ArrayList<Value>();
        for (ForeignSave.Shown shown : lines) {
            BacklogLine line = shown.line();
            Consumer<String> loss = change -> losses.add(change, "the line " + UntrustedValues.quote(line.text()));
            Value.Fields entry =
                    UntrustedValues.field(imported.get(line.token()), EnvelopeKeys.ENTRY) instanceof Value.Fields kept
                            ? kept
                            : Value.Fields.EMPTY
                                    .with("token", Value.of(line.token()))
                                    .with("actionId", Value.of(line.action()))
                                    .with("element", Value.NULL)
                                    .with("snapshot", Value.NULL);
            entry = entry.with("element", Wrapper.plain(elementOf(line, loss), loss));
            if (line.restorable() && GameWriter.canWrite(shown.moment())) {
                entry = entry.with("snapshot", games.write(shown.moment()));
            } else if (line.restorable()) {
                loss.accept("A line without NarraLeaf's stage and stack cannot be gone back to");
            }
            entries.add(entry);
        }
        return new Value.Items(entries);
    }

    private boolean isUndone(Moment moment) {
        List<Moment> moments = save.moments();
        return moments.subList(save.index() + 1, moments.size()).stream().anyMatch(later -> areAlike(later, moment))
                && moments.subList(0, save.index() + 1).stream().noneMatch(earlier -> areAlike(earlier, moment));
    }

    /** As {@code equals}, but passing over all that the two share. */
    private static boolean areAlike(Moment one, Moment other) {
        boolean[] alike = {one.title().equals(other.title())};
        Variables.Difference check = (name, before, after) -> alike[0] = alike[0] && Objects.equals(before, after);
        one.variables().compare(other.variables(), check);
        one.parts().compare(other.parts(), check);
        return alike[0];
    }

    private Value elementOf(BacklogLine line, Consumer<String> loss) {
        if (imported.containsKey(line.token())) {
            return line.details();
        } else if (!(line.details() instanceof Value.Fields) && !(line.details() instanceof Value.Null)) {
            loss.accept("A line's details that are not an object are left out");
        }
        var element = new LinkedHashMap<>(UntrustedValues.fields(line.details()));
        element.putIfAbsent("type", Value.of("say"));
        element.put("text", Value.of(line.text()));
        if (Value.of("say").equals(element.get("type"))) {
            element.putIfAbsent("voice", Value.NULL);
            element.put("character", speakerOf(line));
        }
        return Value.fields(element);
    }

    static Value speakerOf(BacklogLine line) {
        String speaker = line.speaker();
        return speaker == null ? Value.NULL : Value.of(speaker);
    }
}
