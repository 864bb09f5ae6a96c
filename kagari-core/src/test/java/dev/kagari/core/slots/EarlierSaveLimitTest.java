package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.storage.Key;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.util.Lists;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EarlierSaveLimitTest {
    private static StoredSave save(SaveKey.Kind kind, long number, long playthrough) {
        var origin = kind == SaveKey.Kind.KEPT ? new SaveKey.Origin(Slot.manual(1), SaveKey.Cause.REPLACED) : null;
        var info = new SlotInfo(OffsetDateTime.parse("2026-01-01T00:00Z"), null, "", null, "", "");
        return StoredSave.unread(
                SaveKey.of(new Key("auto"), kind, number, number, origin),
                new Content.Valid(new Envelope(Lineage.begin(playthrough, playthrough), info, 50, 50, 0, null)),
                Optional::empty);
    }

    @Test
    void writersBeforeAndAfterAnAutosaveDropTheSameOneOfTwoCopies() {
        StoredSave autosave = save(SaveKey.Kind.AUTO, 20, 99);
        StoredSave replaced = save(SaveKey.Kind.KEPT, 21, 99);
        var kept = new ArrayList<>(List.of(replaced));
        LongStream.rangeClosed(1, SlotRule.MOST_EARLIER - 1)
                .forEach(game -> kept.add(save(SaveKey.Kind.AUTO, game, game)));

        List<Resolution.Dropped> before = EarlierSaveLimit.surplus(
                List.of(autosave), Lists.concat(kept, List.of(save(SaveKey.Kind.AUTO, 15, 15))));
        List<Resolution.Dropped> after = EarlierSaveLimit.surplus(
                List.of(save(SaveKey.Kind.AUTO, 22, 22)), Lists.concat(kept, List.of(autosave)));

        assertThat(before).isEqualTo(after).containsExactly(new Resolution.Dropped(replaced, false));
    }
}
