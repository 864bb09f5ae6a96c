package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one SugarCube save. Its envelope is the save itself, less the history and what {@link ForeignSave} holds. */
final class SugarCubeSave {
    /** The part for a moment's other fields, such as {@code pull}, so that they follow undo. */
    static final String PART = "sugarcube";

    private static final int MOMENT_BYTES = 512;

    private SugarCubeSave() {}

    static ForeignSave read(Value json, TwineBudget budget) throws IOException {
        if (!(UntrustedValues.field(json, "state") instanceof Value.Fields state)) {
            throw new IOException("it has no state");
        }
        if (!(UntrustedValues.field(state, "delta") instanceof Value.Items delta)
                || delta.values().isEmpty()) {
            throw new IOException("its state has no moments");
        }
        int count = delta.values().size();
        if (!(UntrustedValues.field(state, "index") instanceof Value.Int index)
                || index.value() < 0
                || index.value() >= count) {
            throw new IOException("its index is not a number from 0 to " + (count - 1));
        }
        budget.copy((long) count * MOMENT_BYTES);
        var reviver = new SugarCubeReviver(budget);
        var patcher = new SugarCubePatcher(budget);
        var moments = new ArrayList<Moment>();
        for (Value entry : delta.values()) {
            try {
                Value revived = reviver.revive(entry);
                moments.add(
                        moments.isEmpty()
                                ? patcher.whole(revived)
                                : patcher.next(moments.get(moments.size() - 1), revived));
            } catch (IOException e) {
                throw FoundSaves.within("moment " + moments.size(), e);
            }
        }
        // "type" says where the save was, which an export changes.
        Value envelope = reviver.revive(TwineValues.without(json.asFields(), "type", "desc", "title", "date")
                .with("state", TwineValues.without(state, "index", "delta")));
        TwineValues.checkDepth(envelope, 0);
        return new ForeignSave(
                nameOf(json),
                timeOf(json),
                moments,
                index.asInt(),
                List.of(),
                SugarCubeImporter.NAME,
                envelope.asFields());
    }

    private static String nameOf(Value save) {
        if (UntrustedValues.field(save, "desc") instanceof Value.Text description) {
            return description.value();
        }
        return UntrustedValues.field(save, "title") instanceof Value.Text title ? title.value() : "";
    }

    private static @Nullable OffsetDateTime timeOf(Value save) {
        return UntrustedValues.field(save, "date") instanceof Value.Int millis
                ? Instant.ofEpochMilli(millis.value()).atOffset(ZoneOffset.UTC)
                : null;
    }
}
