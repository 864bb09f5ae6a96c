package dev.kagari.api.backport;

import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stream methods of Java 9 to 16. */
public final class Streams {
    private Streams() {}

    /** As {@code Stream.toList}. */
    public static <T extends @Nullable Object> Collector<T, ?, List<T>> toImmutableList() {
        return Collectors.collectingAndThen(Collectors.<T>toList(), Collections::unmodifiableList);
    }

    /** The items before the first that fails the test. */
    public static <T> List<T> takeWhile(List<T> items, Predicate<? super T> test) {
        int count = 0;
        while (count < items.size() && test.test(items.get(count))) {
            count++;
        }
        return items.subList(0, count);
    }
}
