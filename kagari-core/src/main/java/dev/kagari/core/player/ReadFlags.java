package dev.kagari.core.player;

import dev.kagari.api.story.Step;
import dev.kagari.core.save.MergeableMeta;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Decides which lines get a stored read flag. A line that shows a number, such as the day, can read differently for ever, so
 * only its first hundred readings get one. Later ones are remembered in this launch, for a while. Thread-safe.
 */
final class ReadFlags {
    private static final int MOST_READINGS = 100;
    private static final int MOST_STORED = 1_000_000;
    private static final int MOST_UNSTORED = 4096;
    private static final Pattern NUMBER = Pattern.compile("-?[0-9][0-9.,]*");

    private final Set<Long> stored;
    private final Set<Long> unstored = new LinkedHashSet<>();

    ReadFlags(Set<Long> stored) {
        this.stored = stored;
    }

    boolean has(String place, String text) {
        long flag = MergeableMeta.flagOf(place, text);
        if (stored.contains(flag)) {
            return true;
        }
        synchronized (unstored) {
            return unstored.contains(flag);
        }
    }

    /** The flags to store for a line that is being shown. {@code landmark} says where it is written. */
    List<Long> toStore(Step.Line line, Supplier<String> landmark) {
        long flag = MergeableMeta.flagOf(line.place(), line.text());
        if (stored.contains(flag)) {
            return List.of();
        } else if (stored.size() < MOST_STORED) {
            if (!hasDigit(line.text())) {
                return List.of(flag);
            }
            // The readings are counted in flags of their own, which merge as the others do.
            long counter = MergeableMeta.flagOf(
                    line.place() + "\0" + landmark.get(),
                    NUMBER.matcher(line.text()).replaceAll("0"));
            for (int count = stored.contains(counter + MOST_READINGS - 1) ? MOST_READINGS : 0;
                    count < MOST_READINGS;
                    count++) {
                if (!stored.contains(counter + count)) {
                    return List.of(flag, counter + count);
                }
            }
        }
        synchronized (unstored) {
            if (unstored.add(flag) && unstored.size() > MOST_UNSTORED) {
                unstored.remove(unstored.iterator().next());
            }
        }
        return List.of();
    }

    private static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
                return true;
            }
        }
        return false;
    }
}
