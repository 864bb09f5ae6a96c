package dev.kagari.core.pipeline;

import dev.kagari.api.storage.Key;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An autosave as one branch has it: stored under a key, or still waiting.
 *
 * @param number its place in the order of all branches
 */
record Copy(
        Branch branch,
        long id,
        long number,
        Content content,
        boolean pinned,
        Label.@Nullable Origin origin,
        @Nullable Key key,
        @Nullable Autosave waiting)
        implements Rotation.Item {
    /** A sound copy is better than any other, and then one with more history. */
    static final Comparator<Copy> BY_WORTH = Comparator.comparingInt(copy -> copy.content instanceof Content.Sound sound
            ? sound.envelope().moments()
            : copy.content.isInaccessible() ? -1 : -2);

    static Copy stored(Branch branch, Shelf.Entry entry) {
        return new Copy(
                branch,
                entry.id(),
                entry.label().number(),
                entry.content(),
                entry.pinned(),
                entry.label().origin(),
                entry.label().key(),
                null);
    }

    static Copy waiting(Branch branch, Autosave save, long number) {
        Content content;
        try {
            content = new Content.Sound(branch.packer().transform(save.save()).envelope());
        } catch (IOException e) {
            // Its write will report this.
            content = save.content();
        }
        return new Copy(branch, save.id(), number, content, false, null, null, save);
    }
}
