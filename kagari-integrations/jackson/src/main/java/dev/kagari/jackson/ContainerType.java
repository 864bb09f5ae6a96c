package dev.kagari.jackson;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a kind of collection or map is taken apart and put together, for one that is not the JDK's.
 *
 * @param create makes an empty one, given the class of its items or keys
 * @param parts its items, or for a map each key and then its value
 * @param add adds an item, or a key with its value
 * @param contents the class of the items, or of the keys and of the values. {@code Object.class} stands for the
 *     container's next type parameter
 */
public record ContainerType<C>(
        Class<C> type,
        Function<Class<?>, C> create,
        Function<C, List<@Nullable Object>> parts,
        BiConsumer<C, List<@Nullable Object>> add,
        List<Class<?>> contents) {
    boolean isMap() {
        return contents.size() == 2;
    }

    List<@Nullable Object> partsOf(Object container) {
        return parts.apply(type.cast(container));
    }

    void addTo(Object container, List<@Nullable Object> entry) {
        add.accept(type.cast(container), entry);
    }

    List<JavaType> contentsOf(JavaType declared, TypeFactory types) {
        if (declared.isContainerType()) {
            return isMap()
                    ? List.of(declared.getKeyType(), declared.getContentType())
                    : List.of(declared.getContentType());
        }
        var found = new ArrayList<JavaType>();
        int parameter = 0;
        for (Class<?> content : contents) {
            found.add(
                    content == Object.class
                            ? declared.containedTypeOrUnknown(parameter++)
                            : types.constructType(content));
        }
        return found;
    }
}
