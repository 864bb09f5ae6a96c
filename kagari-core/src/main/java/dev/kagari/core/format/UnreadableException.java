package dev.kagari.core.format;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Provenance;
import dev.kagari.json.Limits;
import java.io.IOException;

/** Bytes are not what this version of Kagari writes. */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Divergence.Unreadable.Reason reason;

    public UnreadableException(Divergence.Unreadable.Reason reason, String detail) {
        super(detail);
        this.reason = reason;
    }

    /** From a reader's failure, whose message is a phrase. */
    public static UnreadableException of(IOException failure) {
        String detail = String.valueOf(failure.getMessage());
        return failure instanceof Limits.Exceeded ? tooLarge(detail) : damaged(detail);
    }

    public static UnreadableException outOfMemory() {
        return tooLarge("it needs more memory than Java was given with -Xmx");
    }

    public static UnreadableException otherGame(Provenance provenance) {
        return new UnreadableException(
                Divergence.Unreadable.Reason.OTHER_GAME, String.format("\"%.80s\"", provenance.game()));
    }

    public static UnreadableException tooLarge(String detail) {
        return new UnreadableException(Divergence.Unreadable.Reason.TOO_LARGE, detail);
    }

    static UnreadableException damaged(String detail) {
        return new UnreadableException(Divergence.Unreadable.Reason.DAMAGED, detail);
    }

    public boolean isDamage() {
        return new Content.Unreadable(problem()).isDamaged();
    }

    public Divergence.Unreadable problem() {
        return new Divergence.Unreadable(reason, requireNonNull(getMessage()));
    }
}
