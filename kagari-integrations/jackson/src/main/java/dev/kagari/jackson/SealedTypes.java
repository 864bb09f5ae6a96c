package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The subtypes that a sealed type permits. Android's compiler drops that list, so there those declared beside it count. */
final class SealedTypes {
    private static final boolean ARE_LISTED = !listed(Value.class).isEmpty();

    private SealedTypes() {}

    static List<Class<?>> subtypesOf(Class<?> base) {
        if (ARE_LISTED) {
            return listed(base);
        }
        Class<?> outermost = base;
        while (outermost.getDeclaringClass() != null) {
            outermost = outermost.getDeclaringClass();
        }
        return TypeIndex.isJdk(base)
                ? List.of()
                : withNested(outermost)
                        .filter(type -> type != base && base.isAssignableFrom(type))
                        .collect(toImmutableList());
    }

    private static Stream<Class<?>> withNested(Class<?> type) {
        return Stream.concat(
                Stream.of(type), Arrays.stream(type.getDeclaredClasses()).flatMap(SealedTypes::withNested));
    }

    private static List<Class<?>> listed(Class<?> base) {
        try {
            var permitted =
                    (Class<?>[]) Class.class.getMethod("getPermittedSubclasses").invoke(base);
            return permitted == null ? List.of() : List.of(permitted);
        } catch (ReflectiveOperationException beforeAndroid14) {
            return List.of();
        }
    }
}
