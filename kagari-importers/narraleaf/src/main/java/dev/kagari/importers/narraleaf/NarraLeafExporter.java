package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.json.Limits;
import dev.kagari.json.Losses;
import dev.kagari.json.UntrustedValues;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes a save that came from NarraLeaf back, at its current moment and in the version it came in. */
public final class NarraLeafExporter implements Exporter {
    @Override
    public String name() {
        return NarraLeafImporter.NAME;
    }

    @Override
    public String description() {
        return "Writes back a save that was imported from NarraLeaf.";
    }

    @Override
    public byte[] write(ForeignSave save, Context context, Consumer<String> notes) throws IOException {
        if (!save.format().equals(NarraLeafImporter.NAME)
                || !(UntrustedValues.field(save.envelope(), EnvelopeKeys.FILE) instanceof Value.Fields file)
                || !(UntrustedValues.field(file, "meta") instanceof Value.Fields meta)) {
            throw new IllegalArgumentException("Only a save that was imported from NarraLeaf can be exported to it: "
                    + "its stage and stacks name one story's elements and actions, and cannot be made up.");
        }
        if (!GameWriter.canWrite(save.current())) {
            throw new IllegalArgumentException("The current moment has lost the parts that NarraLeaf resumes from. "
                    + "Derive each moment from the one before, or undo to one that has them.");
        }
        var losses = new Losses();
        var games = new GameWriter(
                losses, meta.values().getOrDefault("version", Value.of(1)).equals(Value.of(1)));
        var history = new HistoryWriter(save);
        List<ForeignSave.Shown> lines = history.linesSoFar();
        Value.Fields game = games.write(save.current());
        if (!lines.isEmpty() || game.values().containsKey("history")) {
            game = game.with("history", history.write(lines, games, losses));
        }
        OffsetDateTime time = save.time();
        Value.Fields timed = time == null
                ? meta
                : meta.with("updated", Value.of(time.toInstant().toEpochMilli()));
        byte[] json = ValueJson.PLAIN.toBytes(file.with("name", Value.of(save.name()))
                .with("meta", history.endsAsImported(lines) ? timed : withLastSaid(timed, lines))
                .with("game", game));
        Limits.checkSize(json.length);

        losses.tell(notes);
        if (save.index() < save.moments().size() - 1) {
            notes.accept("NarraLeaf's saves end at the current line, so what could be redone is left out.");
        }
        return json;
    }

    private static Value withLastSaid(Value.Fields meta, List<ForeignSave.Shown> lines) {
        Optional<BacklogLine> said = lines.stream()
                .map(ForeignSave.Shown::line)
                .filter(line -> !Value.of("menu").equals(UntrustedValues.field(line.details(), "type")))
                .reduce((earlier, later) -> later);
        return meta.with("lastSentence", said.map(line -> Value.of(line.text())).orElse(Value.NULL))
                .with("lastSpeaker", said.map(HistoryWriter::speakerOf).orElse(Value.NULL));
    }
}
