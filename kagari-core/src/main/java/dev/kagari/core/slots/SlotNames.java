package dev.kagari.core.slots;

import dev.kagari.api.Slot;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.util.Sha256;
import java.util.regex.Pattern;

/**
 * How keys name slots. A named slot goes by a hash of its text, which is safe on any file system, and its save holds the
 * text. Within storage, and for a save that cannot be read, its name is {@code #} and that hash.
 */
public final class SlotNames {
    /** Matches what {@link #segment} gives for a slot that the player writes. */
    static final String PATTERN = "quick|0|[1-9][0-9]{0,8}|named-[0-9a-f]{32}";

    private static final String NAMED = "named-";
    private static final Pattern HASHED = Pattern.compile("#[0-9a-f]{32}");

    private SlotNames() {}

    /** A slot as storage knows it. */
    public static Slot stored(Slot slot) {
        return slot.kind() != Slot.Kind.NAMED || HASHED.matcher(slot.name()).matches()
                ? slot
                : Slot.named("#" + Sha256.of(slot.name()).substring(0, 32));
    }

    /** A slot as the player named it, going by a save that was meant for it. */
    public static Slot shown(Slot stored, Content content) {
        return content.envelopeIfReadable()
                .map(Envelope::slotName)
                .filter(name -> !name.isEmpty() && name.length() <= Slot.LONGEST_NAME)
                .map(Slot::named)
                .filter(named -> stored(named).equals(stored))
                .orElse(stored);
    }

    /** For the middle of a sentence. */
    public static String label(Slot slot) {
        return switch (slot.kind()) {
            case AUTO -> "the autosave";
            case NAMED -> "a named slot";
            default -> "slot " + slot;
        };
    }

    /** For the start of a sentence. */
    public static String capitalLabel(Slot slot) {
        String label = label(slot);
        return Character.toUpperCase(label.charAt(0)) + label.substring(1);
    }

    static String segment(Slot slot) {
        return slot.kind() == Slot.Kind.NAMED ? NAMED + stored(slot).name().substring(1) : slot.toString();
    }

    static Slot parse(String segment) {
        return segment.startsWith(NAMED) ? Slot.named("#" + segment.substring(NAMED.length())) : Slot.parse(segment);
    }
}
