package dev.kagari.importers.twine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.wiring.Setting;
import dev.kagari.json.Limits;
import dev.kagari.json.Losses;
import dev.kagari.json.UntrustedValues;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Consumer;

/** Writes any state save as a SugarCube 2 disk save. */
public final class SugarCubeExporter implements Exporter {
    private static final Setting<String> ID = Setting.text(
                    "id", "The game's Config.saves.id. By default, that of the SugarCube save which was imported.")
            .orElse("");

    @Override
    public String name() {
        return SugarCubeImporter.NAME;
    }

    @Override
    public String description() {
        return "Writes a save that SugarCube 2 loads from disk or as base64 text.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ID);
    }

    @Override
    public byte[] write(ForeignSave save, Context context, Consumer<String> notes) throws IOException {
        boolean returning = save.format().equals(SugarCubeImporter.NAME);
        Value.Fields envelope = returning ? save.envelope() : Value.Fields.EMPTY;
        envelope = envelope.with("id", idOf(context.get(ID), envelope));
        if (!save.name().isEmpty()) {
            envelope = envelope.with("desc", Value.of(save.name()));
        }
        OffsetDateTime time = save.time();
        if (time != null) {
            envelope = envelope.with("date", Value.of(time.toInstant().toEpochMilli()));
        }

        var losses = new Losses();
        var tagger = new SugarCubeTagger(returning, losses);
        Value.Fields file = tagger.json(envelope, "the save's description", 0).asFields();
        Value.Fields state =
                UntrustedValues.field(file, "state") instanceof Value.Fields kept ? kept : Value.Fields.EMPTY;
        file = file.with(
                "state",
                state.with("index", Value.of(save.index()))
                        .with("delta", new SugarCubeDiffer(tagger).delta(save.moments())));
        String json = new String(ValueJson.PLAIN.toBytes(file), UTF_8);
        Limits.checkSize(2L * json.length());

        losses.tell(notes);
        if (!save.backlog().isEmpty()) {
            notes.accept("SugarCube has no backlog, so it is left out.");
        }
        if (save.moments().stream()
                .anyMatch(moment -> !moment.parts().without(SugarCubeSave.PART).isEmpty())) {
            notes.accept("SugarCube holds only titles and variables, so the game's other parts are left out.");
        }
        if (save.current().title().isEmpty()) {
            notes.accept("The current moment has no title, so SugarCube will find no passage to show.");
        }
        return LzEncoder.toBase64(json);
    }

    private static Value idOf(String given, Value.Fields envelope) {
        if (!given.isEmpty()) {
            return Value.of(given);
        } else if (UntrustedValues.field(envelope, "id") instanceof Value.Text kept
                && !kept.value().isEmpty()) {
            return kept;
        }
        throw new IllegalArgumentException(
                "SugarCube loads only a save with its game's id, and this save has none. Give the game's id with --id.");
    }
}
