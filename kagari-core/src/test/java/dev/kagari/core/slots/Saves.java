package dev.kagari.core.slots;

import dev.kagari.api.Divergence;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Stamp;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Stored saves without bytes, for the rule and the procedure alone. A save's title is its text. */
final class Saves {
    static final Key FOLDER = new Key("folder");
    private static final OffsetDateTime TIME = OffsetDateTime.parse("2026-01-01T00:00Z");

    private final Random random;
    private long writers;

    Saves(int seed) {
        random = new Random(seed);
    }

    /** The first state of a new game. */
    Content.Valid begin(String title) {
        return state(title, Lineage.begin(random.nextLong(), random.nextLong()), 1);
    }

    /** The state that a player reaches by loading another and playing on. */
    Content.Valid after(Content.Valid before, String title) {
        return state(
                title,
                before.envelope().lineage().next(random.nextLong()),
                before.envelope().decisions() + 1);
    }

    /** A write to slot 0 by a writer who knew of the others. */
    StoredSave manual(Content content, StoredSave... known) {
        Stamp stamp = stamp(known);
        return stored(SaveKey.manual(FOLDER, Slot.manual(0), stamp.own().id()), content, stamp);
    }

    StoredSave auto(long number, Content.Valid content, StoredSave... known) {
        return stored(
                SaveKey.of(
                        FOLDER,
                        SaveKey.Kind.AUTO,
                        number,
                        content.envelope().lineage().id(),
                        null),
                content,
                stamp(known));
    }

    static Content unreadable(Divergence.Unreadable.Reason reason) {
        return new Content.Unreadable(new Divergence.Unreadable(reason, "on purpose"));
    }

    static List<String> titles(List<StoredSave> saves) {
        return saves.stream()
                .map(save -> save.content()
                        .envelopeIfReadable()
                        .map(envelope -> envelope.info().text())
                        .orElse(save.isTombstone() ? "deleted" : "unreadable"))
                .toList();
    }

    private Stamp stamp(StoredSave... known) {
        return Stamp.first(new Stamp.Mark(++writers << 32, 1))
                .knowing(Stream.of(known).map(StoredSave::stamp).toList());
    }

    private static StoredSave stored(SaveKey key, Content content, Stamp stamp) {
        return new StoredSave(key, content, stamp, true, () -> Optional.of(new SaveImage(new byte[0], null, "")));
    }

    private static Content.Valid state(String title, Lineage lineage, int decisions) {
        return new Content.Valid(
                new Envelope(lineage, new SlotInfo(TIME, null, title, null, "", ""), decisions, 0, 0, null));
    }
}
