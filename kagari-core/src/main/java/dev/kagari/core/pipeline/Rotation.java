package dev.kagari.core.pipeline;

import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.storage.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The rule that sorts autosaves into the newest few, the earlier saves, and those that may go. Slots are worked out
 * from what is stored and nothing is ever moved, so no crash can catch a rotation half done.
 *
 * @param newest the autosaves, newest first, deleted ones included
 * @param earlier the saves set aside, newest first
 */
public record Rotation<T extends Rotation.Item>(List<T> newest, List<T> earlier, List<T> expired) {
    private static final int MAX_EARLIER = 10;

    /** Something in the rotation. */
    public interface Item {
        Content content();

        /** Whether it was put here to be kept until the player deletes it. */
        default boolean pinned() {
            return false;
        }
    }

    /** Sorts items that are given oldest first. */
    public static <T extends Item> Rotation<T> of(List<T> items, int keep) {
        var rotation = new Rotation<T>(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        var newer = new ArrayList<Lineage>();
        var replaceable = new ArrayList<T>();
        for (int i = items.size() - 1; i >= 0; i--) {
            T item = items.get(i);
            Lineage lineage = item.content() instanceof Content.Sound sound
                    ? sound.envelope().lineage()
                    : null;
            if (item.pinned()) {
                rotation.earlier.add(item);
                continue;
            }
            if (rotation.newest.size() < keep) {
                rotation.newest.add(item);
            } else if (item.content() instanceof Content.Gone || (lineage != null && isContinued(lineage, newer))) {
                rotation.expired.add(item);
            } else {
                rotation.earlier.add(item);
                if (lineage != null) {
                    replaceable.add(item);
                }
            }
            if (lineage != null) {
                newer.add(lineage);
            }
        }
        // The sort is stable, so of two with equal progress the older goes.
        replaceable.sort(Comparator.comparing(
                item -> ((Content.Sound) item.content()).envelope(), Envelope.BY_PROGRESS.reversed()));
        for (int i = MAX_EARLIER; i < replaceable.size(); i++) {
            rotation.earlier.remove(replaceable.get(i));
            rotation.expired.add(replaceable.get(i));
        }
        return rotation;
    }

    private static boolean isContinued(Lineage lineage, List<Lineage> newer) {
        for (Lineage other : newer) {
            if (other.includes(lineage)) {
                return true;
            }
        }
        return false;
    }
}
