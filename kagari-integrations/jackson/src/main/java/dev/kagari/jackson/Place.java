package dev.kagari.jackson;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Where a value is in the game's objects, for an error. */
final class Place {
    private static final int MOST_SHOWN = 12;

    private final @Nullable Place parent;
    private final Object step;

    Place(Class<?> root) {
        this(null, root.getSimpleName());
    }

    private Place(@Nullable Place parent, Object step) {
        this.parent = parent;
        this.step = step;
    }

    /** A field by its name, or an item by its index. */
    Place to(Object next) {
        return new Place(this, next);
    }

    IllegalArgumentException unwritable(String cause, String remedy) {
        return new IllegalArgumentException("Cannot write " + this + ": " + cause + ". " + remedy);
    }

    IllegalArgumentException unreadable(String cause, String remedy) {
        return new IllegalArgumentException("Cannot read " + this + ": " + cause + ". " + remedy);
    }

    @Override
    public String toString() {
        var steps = new ArrayDeque<String>();
        Place place = this;
        int count = 0;
        for (; place.parent != null; place = place.parent) {
            if (count++ < MOST_SHOWN) {
                steps.push(place.step instanceof Integer ? "[" + place.step + "]" : "." + place.step);
            }
        }
        return place.step + (count > MOST_SHOWN ? "…" : "") + String.join("", steps);
    }
}
