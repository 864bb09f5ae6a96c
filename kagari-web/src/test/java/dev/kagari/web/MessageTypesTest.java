package dev.kagari.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.web.visit.PageCall;
import dev.kagari.web.visit.PageCommand;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The page's code is type-checked against messages.d.ts, which must say what the server really sends. */
class MessageTypesTest {
    private static final Path FILE = Path.of("src/test/types/messages.d.ts");
    private static final List<String> CALLERS = List.of(
            "visit.PageCall",
            "visit.TabRegistry",
            "player.PageStores",
            "player.PageThumbnails",
            "preview.PreviewSession");

    private final Map<String, String> declarations = new TreeMap<>();

    @Test
    void declarationsMatchTheServer() throws Exception {
        for (String mode : List.of("Player", "Preview")) {
            var replies = new TreeMap<String, String>();
            for (Object constant : named(mode.toLowerCase(Locale.ROOT) + "." + mode + "Command")
                    .getEnumConstants()) {
                var command = (PageCommand) constant;
                replies.put(command.name().toLowerCase(Locale.ROOT), typeOf(command.reply()));
            }
            declare(mode + "Replies", replies);
        }
        var calls = new TreeMap<String, String>();
        for (String caller : CALLERS) {
            for (Field field : named(caller).getDeclaredFields()) {
                field.setAccessible(true);
                if (field.getType() == PageCall.class && field.get(null) instanceof PageCall<?> call) {
                    calls.put(call.name(), typeOf(call.type()));
                }
            }
        }
        declare("Calls", calls);
        typeOf(named("visit.PageSocket$Call"));
        typeOf(named("visit.PageSocket$Reply"));

        String text = "// Written by MessageTypesTest from the server's records.\ndeclare namespace Server {\n"
                + String.join("", declarations.values()) + "}\n";
        Files.writeString(Files.createDirectories(Path.of("target")).resolve("messages.d.ts"), text);
        assertThat(FILE)
                .as("If the change is meant, copy target/messages.d.ts here")
                .content()
                .isEqualToNormalizingNewlines(text);
    }

    private static Class<?> named(String name) throws ClassNotFoundException {
        return Class.forName("dev.kagari.web." + name);
    }

    private String typeOf(Type type) throws Exception {
        if (type instanceof ParameterizedType list) {
            return typeOf(list.getActualTypeArguments()[0]) + "[]";
        }
        Class<?> plain = (Class<?>) type;
        var cases = new ArrayList<String>();
        if (plain.isEnum()) {
            for (Object constant : plain.getEnumConstants()) {
                cases.add(JSON.std.asString(constant));
            }
            return String.join(" | ", cases);
        } else if (plain.isSealed()) {
            for (Class<?> kind : plain.getPermittedSubclasses()) {
                cases.add(typeOf(kind));
            }
            declarations.put(
                    plain.getSimpleName(),
                    "  type %s = %s;\n".formatted(plain.getSimpleName(), String.join(" | ", cases)));
        } else if (plain.isRecord()) {
            var fields = new LinkedHashMap<String, String>();
            for (RecordComponent part : plain.getRecordComponents()) {
                boolean isOptional = part.getAnnotatedType().isAnnotationPresent(Nullable.class);
                fields.put(part.getName() + (isOptional ? "?" : ""), typeOf(part.getGenericType()));
            }
            assertThat(JSON.std.mapFrom(JSON.std.asString(sampleOf(plain))).keySet())
                    .as("The fields of %s as they are sent", plain)
                    .containsExactlyInAnyOrderElementsOf(Stream.of(plain.getRecordComponents())
                            .map(RecordComponent::getName)
                            .toList());
            declare(plain.getSimpleName(), fields);
        } else {
            return Map.<Class<?>, String>of(String.class, "string", boolean.class, "boolean", Object.class, "unknown")
                    .getOrDefault(plain, "number");
        }
        return plain.getSimpleName();
    }

    private void declare(String name, Map<String, String> fields) {
        var text = new StringBuilder("  interface " + name + " {\n");
        fields.forEach((field, type) -> text.append("    %s: %s;\n".formatted(field, type)));
        declarations.put(name, text + "  }\n");
    }

    private static Object sampleOf(Class<?> type) throws Exception {
        if (type.isEnum()) {
            return type.getEnumConstants()[0];
        } else if (type.isSealed()) {
            return sampleOf(type.getPermittedSubclasses()[0]);
        } else if (!type.isRecord()) {
            return Map.of(int.class, 1, long.class, 1L, Long.class, 1L, boolean.class, true, List.class, List.of())
                    .getOrDefault(type, "text");
        }
        Class<?>[] parts = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        var values = new ArrayList<>();
        for (Class<?> part : parts) {
            values.add(sampleOf(part));
        }
        Constructor<?> constructor = type.getDeclaredConstructor(parts);
        constructor.setAccessible(true);
        return constructor.newInstance(values.toArray());
    }
}
