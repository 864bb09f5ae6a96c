package dev.kagari.jackson;

import com.fasterxml.jackson.databind.JavaType;
import dev.kagari.api.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class are written where a type is declared.
 *
 * @param name the subtype's, if the value must say it
 * @param nameBelowTop the same for a value that is not at the top
 * @param hasIdentity whether two fields can share one, unless it is an empty array
 * @param mayHaveComparator whether each object must be asked
 */
record StoredAs(
        Class<?> ofClass,
        MappedType type,
        String tag,
        @Nullable Value name,
        @Nullable Value nameBelowTop,
        boolean hasIdentity,
        boolean mayHaveComparator) {
    /** Throws if such an object could not be read back. */
    static StoredAs of(Object object, MappedType given, TypeIndex types, Place place) {
        boolean isErased = given.raw == TypeIndex.Erased.class;
        MappedType declared = isErased ? types.mapped(types.typeOf(object)) : given;
        if (declared.isPlainValue || declared.raw == Optional.class) {
            return new StoredAs(object.getClass(), declared, "", null, null, false, false);
        }
        Class<?> type = storedClassOf(object, declared.type, types, place);
        MappedType actual = declared.narrowedTo(type);
        boolean isImplied = type == declared.raw || comesBackAsTheUsual(type, declared.type, types);
        Subtypes subtypes = declared.subtypes();
        String name = isImplied && !subtypes.isAlwaysTagged ? null : subtypes.nameOf(type);
        if (name == null && !isImplied) {
            throw place.unwritable(
                    String.format(
                            "it is of the class %s where %s is declared, and would not come back as that",
                            type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName(),
                            declared.raw.getSimpleName()),
                    type.isAnonymousClass() || type.isSynthetic()
                            ? "Use a named class, or make the field transient."
                            : "Give the class a name with the builder's subtype.");
        }
        // The top may be read as any type that it has, so below it a value says which it is if it can.
        String belowTop = name == null && isErased ? nameAmongItsKind(type, types) : name;
        return new StoredAs(
                object.getClass(),
                actual,
                subtypes.tag,
                name == null ? null : Value.of(name),
                belowTop == null ? null : Value.of(belowTop),
                hasIdentity(TypeIndex.classOf(object), types),
                object instanceof SortedSet || object instanceof SortedMap || object instanceof PriorityQueue);
    }

    static boolean hasIdentity(Class<?> type, TypeIndex types) {
        return type.isArray()
                || types.containerOf(type).isPresent()
                || types.declarations.adapters.containsKey(type)
                || TypeIndex.isMutableScalar(type)
                || !(type.isEnum() || TypeIndex.isJdk(type) || types.isLeaf(types.mapper.constructType(type)));
    }

    private static @Nullable String nameAmongItsKind(Class<?> type, TypeIndex types) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .filter(base -> !TypeIndex.isJdk(base))
                .flatMap(base -> Stream.ofNullable(types.subtypesOf(base).nameOf(type)))
                .findFirst()
                .orElse(null);
    }

    /** Its own, unless it is an immutable collection or a view, which is stored as a copy. */
    private static Class<?> storedClassOf(Object object, JavaType declared, TypeIndex types, Place place) {
        // A field of the type T[] holds an array of a wider class than it seems to.
        Class<?> type = declared.isArrayType() && !declared.getRawClass().isInstance(object)
                ? declared.getRawClass()
                : TypeIndex.classOf(object);
        types.declarations.refused.forEach((refused, remedy) -> {
            if (refused.isInstance(object)) {
                throw place.unwritable("a " + type.getSimpleName() + " cannot be saved", remedy);
            }
        });
        if (!(object instanceof Collection || object instanceof Map) || types.declarations.adapters.containsKey(type)) {
            return type;
        }
        Class<?> kind = object instanceof Map ? Map.class : object instanceof Set ? Set.class : List.class;
        Optional<ContainerType<?>> own = types.containerOf(type)
                // Without the declared enum, there is nothing to make one of.
                .filter(known -> (known.type() != EnumMap.class && known.type() != EnumSet.class)
                        || known.contentsOf(declared, types.mapper.getTypeFactory())
                                .get(0)
                                .isEnumType());
        return own.or(() -> TypeIndex.isJdk(type) ? types.containerOf(kind) : Optional.empty())
                .<Class<?>>map(ContainerType::type)
                .filter(declared.getRawClass()::isAssignableFrom)
                .orElseThrow(() -> place.unwritable(
                        "Kagari does not know the collection " + type.getSimpleName(),
                        "Use one of the JDK's usual ones, or give the builder a container or an adapter."));
    }

    private static boolean comesBackAsTheUsual(Class<?> type, JavaType declared, TypeIndex types) {
        return types.containerOf(type).isPresent()
                && (declared.containedTypeOrUnknown(0).hasRawClass(TypeIndex.Erased.class)
                        || types.containerOf(declared.getRawClass())
                                .filter(usual -> type.isAssignableFrom(usual.type()))
                                .isPresent());
    }
}
