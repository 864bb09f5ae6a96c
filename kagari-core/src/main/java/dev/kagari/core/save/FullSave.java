package dev.kagari.core.save;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Thumbnail;
import dev.kagari.api.state.History;
import dev.kagari.api.storage.Save;
import dev.kagari.api.storage.Transform;
import dev.kagari.core.history.JournalSpan;
import java.util.List;

/** A save. Immutable. */
public record FullSave(Envelope envelope, SaveBody body) {
    public FullSave withThumbnail(Thumbnail picture) {
        return new FullSave(envelope.withThumbnail(picture), body);
    }

    /** What a transform or a timing may see. */
    public Save view() {
        return new Save(envelope.info(), body instanceof SaveBody.State state ? state.history() : null);
    }

    /** This save after transforms. Whatever they throw is passed on. */
    @SuppressWarnings("ReferenceEquality") // Equal moments may differ in order, by which patches address them.
    public FullSave through(List<Transform> transforms) {
        if (transforms.isEmpty()) {
            return this;
        }
        Save view = view();
        for (Transform transform : transforms) {
            view = requireNonNull(transform.apply(view), "it returned null");
        }
        if (!(body instanceof SaveBody.State state)) {
            return new FullSave(envelope.with(view.info(), 0, null), body);
        }
        History history = requireNonNull(view.history(), "it left no state to save");
        // The persisted history leads back from the moment that was committed, and from no other.
        JournalSpan span = history.current() == state.history().current() ? envelope.span() : null;
        return new FullSave(
                envelope.with(view.info(), history.undoable() + history.redoable(), span),
                new SaveBody.State(history, state.backlog(), state.provenance()));
    }
}
