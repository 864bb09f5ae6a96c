package dev.kagari.importers.narraleaf;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.UntrustedJson;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads NarraLeaf's {@code SavedGame}, versions 1 to 3. */
public final class NarraLeafImporter implements Importer {
    static final String NAME = "narraleaf";
    private static final int NEWEST_VERSION = 3;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Reads NarraLeaf's saves, versions 1 to " + NEWEST_VERSION + ".";
    }

    @Override
    public boolean recognises(byte[] file) {
        try (JsonParser in = UntrustedJson.peek(file)) {
            in.nextToken();
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                if (in.nextToken() == JsonToken.START_OBJECT && (key.equals("meta") || key.equals("game"))) {
                    return true;
                }
                in.skipChildren();
            }
            return false;
        } catch (IOException notJson) {
            return false;
        }
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        var budget = new HeapBudget(file);
        Value json = UntrustedJson.parse(file, budget);
        if (!(UntrustedValues.field(json, "meta") instanceof Value.Fields meta)) {
            throw new IOException("it has no meta");
        }
        checkVersion(meta.values().getOrDefault("version", Value.of(1)));
        if (!(UntrustedValues.field(json, "game") instanceof Value.Fields game)) {
            throw new IOException("it has no game");
        }
        var games = new GameReader(budget);
        HistoryReader.History history = HistoryReader.read(UntrustedValues.field(game, "history"), games, budget);
        List<ForeignSave.Shown> backlog = history.backlog();
        var moments = new ArrayList<Moment>();
        // The last line is the one on screen, and the game itself stands for it.
        backlog.subList(0, Math.max(0, backlog.size() - 1)).stream()
                .filter(shown -> shown.line().restorable())
                .forEach(shown -> moments.add(shown.moment()));
        moments.add(games.read(game, backlog.size(), history.latest(), "the game"));

        Value name = UntrustedValues.field(json, "name");
        var save = new ForeignSave(
                name instanceof Value.Text text ? text.value() : "",
                UntrustedValues.field(meta, "updated") instanceof Value.Int millis
                        ? Instant.ofEpochMilli(millis.value()).atOffset(ZoneOffset.UTC)
                        : null,
                moments,
                moments.size() - 1,
                backlog,
                NAME,
                Value.Fields.EMPTY
                        .with(EnvelopeKeys.FILE, SharedValues.hollow(json.asFields(), Set.of("name", "game")))
                        .with(EnvelopeKeys.HISTORY, history.entries()));
        return List.of(new Found("save", save, List.of()));
    }

    private static void checkVersion(Value version) throws IOException {
        if (!(version instanceof Value.Int number) || number.value() < 1) {
            throw new IOException("its meta.version is not a whole number from 1");
        } else if (number.value() > NEWEST_VERSION) {
            throw new IOException(String.format(
                    "it is of version %s, and %s is the newest that can be read", number.value(), NEWEST_VERSION));
        }
    }
}
