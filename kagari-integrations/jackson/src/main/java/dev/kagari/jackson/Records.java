package dev.kagari.jackson;

import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Records, also as Android's compiler leaves them: as plain classes with a superclass of its own, whose fields are in no
 * order. The canonical constructor is then known by the names of its parameters, which Java keeps for every record.
 */
final class Records {
    private record Sample(int component) {}

    private static final Map<Class<?>, List<Field>> COMPONENTS = new ConcurrentHashMap<>();

    private Records() {}

    static boolean isRecord(Class<?> type) {
        return type.getSuperclass() == Sample.class.getSuperclass();
    }

    /** Whether Jackson would take it for a plain class. */
    static boolean isDesugared(Class<?> type) {
        return isRecord(type) && !ClassUtil.isRecordType(type);
    }

    /** In the order of the canonical constructor. */
    static List<Field> componentsOf(Class<?> type) {
        return COMPONENTS.computeIfAbsent(type, Records::findComponents);
    }

    static Constructor<?> canonicalOf(Class<?> type) {
        try {
            return type.getDeclaredConstructor(
                    componentsOf(type).stream().map(Field::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw unknownOrder(type);
        }
    }

    private static List<Field> findComponents(Class<?> type) {
        var fields = new LinkedHashMap<String, Field>();
        Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .forEach(field -> fields.put(field.getName(), field));

        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            var components = new ArrayList<Field>();
            for (Parameter parameter : constructor.getParameters()) {
                Optional.ofNullable(fields.get(parameter.getName()))
                        .filter(field -> field.getType() == parameter.getType())
                        .ifPresent(components::add);
            }
            if (components.size() == fields.size() && components.size() == constructor.getParameterCount()) {
                return components;
            }
        }
        if (isDesugared(type) || System.getProperty("java.vm.name", "").equals("Dalvik")) {
            throw unknownOrder(type);
        }
        // Elsewhere the fields come in their order.
        return List.copyOf(fields.values());
    }

    private static MappingErrors.Refusal unknownOrder(Class<?> type) {
        return new MappingErrors.Refusal(
                "the record " + type.getSimpleName() + " has lost the names of its constructor's parameters",
                "Compile it with -parameters, or Kotlin's with -java-parameters, and keep the attribute MethodParameters.");
    }
}
