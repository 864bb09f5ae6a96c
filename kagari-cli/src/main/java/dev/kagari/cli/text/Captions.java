package dev.kagari.cli.text;

import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A save in one line, by which a player can tell it from another. */
public final class Captions {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd MMM uuuu HH:mm", Locale.ENGLISH);

    private Captions() {}

    public static String of(SlotEntry entry) {
        return entry instanceof SlotEntry.Saved saved
                ? of(saved.info())
                : ((SlotEntry.Unreadable) entry).problem().describe();
    }

    public static String of(SlotInfo info) {
        return TIME.format(info.time()) + "  " + TerminalText.spoken(info.speaker(), info.text());
    }
}
