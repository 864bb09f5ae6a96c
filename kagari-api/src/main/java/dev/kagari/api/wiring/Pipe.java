package dev.kagari.api.wiring;

import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import java.time.Duration;
import java.util.List;

/** The way of an autosave, from {@code commit} to one or more stores. Pipes nest freely. */
public sealed interface Pipe {
    /** Holds saves back as its timing says. */
    record Timed(Part<Timing> timing, Pipe next) implements Pipe {}

    /** Changes saves on their way. */
    record Transformed(Part<Transform> transform, Pipe next) implements Pipe {}

    /** Sends every save down each branch. No branch waits for another. */
    record Tee(List<Pipe> branches) implements Pipe {
        public Tee {
            branches = List.copyOf(branches);
        }
    }

    /** Keeps the newest saves in a store. */
    record Slots(Store store, int keep) implements Pipe {}

    static Pipe timed(Part<Timing> timing, Pipe next) {
        return new Timed(timing, next);
    }

    static Pipe timed(Timing timing, Pipe next) {
        return timed(Part.of("timing", timing), next);
    }

    static Pipe immediate(Pipe next) {
        return timed(Part.of("immediate"), next);
    }

    /** Writes the last of a burst of commits once they pause for this long, or after five seconds if they do not. */
    static Pipe debounced(Duration quiet, Pipe next) {
        return timed(Part.<Timing>of("debounced").with("ms", quiet.toMillis()), next);
    }

    /** Never autosaves, even on quitting. What is stored can still be loaded. */
    static Pipe manual(Pipe next) {
        return timed(Part.of("manual"), next);
    }

    static Pipe transformed(Part<Transform> transform, Pipe next) {
        return new Transformed(transform, next);
    }

    static Pipe transformed(Transform transform, Pipe next) {
        return transformed(Part.of("transform", transform), next);
    }

    static Pipe truncateHistory(int keep, Pipe next) {
        return transformed(Part.<Transform>of("truncateHistory").with("keep", keep), next);
    }

    static Pipe stripHistory(Pipe next) {
        return transformed(Part.of("stripHistory"), next);
    }

    static Pipe tee(Pipe... branches) {
        return new Tee(List.of(branches));
    }

    static Pipe singleSlot(Store store) {
        return new Slots(store, 1);
    }

    static Pipe rollingSnapshots(Store store, int keep) {
        return new Slots(store, keep);
    }
}
