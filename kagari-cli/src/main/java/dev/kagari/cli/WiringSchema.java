package dev.kagari.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Setting;
import dev.kagari.cli.text.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JSON Schema of wiring files: their fixed shape, and definitions made from the providers' settings. */
final class WiringSchema {
    private static final List<String> KINDS = List.of("backend", "codec", "timing", "transform", "history");

    private WiringSchema() {}

    static Object of(List<ProviderInfo> providers) throws IOException {
        try (InputStream shape = requireNonNull(WiringSchema.class.getResourceAsStream("wiring-shape.json"))) {
            var schema = new LinkedHashMap<String, Object>(JSON.std.mapFrom(shape));
            var definitions = new LinkedHashMap<Object, Object>((Map<?, ?>) requireNonNull(schema.get("definitions")));
            for (String kind : KINDS) {
                definitions.put(
                        kind,
                        part(
                                kind,
                                providers.stream()
                                        .filter(provider -> provider.kind().equals(kind))
                                        .toList()));
            }
            schema.put("definitions", definitions);
            return schema;
        }
    }

    /** A setting's type, range and default. */
    static JsonObject valueOf(Setting<?> setting) {
        JsonObject value =
                new JsonObject().with("type", setting.type().getSimpleName().toLowerCase(Locale.ROOT));
        if (setting.type() == Integer.class) {
            value.with("minimum", setting.least()).with("maximum", setting.most());
        }
        return setting.byDefault() == null || setting.secret() ? value : value.with("default", setting.byDefault());
    }

    /** A provider's mapping, or just its name if it needs no settings. */
    private static Object part(String kind, List<ProviderInfo> providers) {
        var forms = new ArrayList<>();
        for (ProviderInfo provider : providers) {
            Object name = new JsonObject()
                    .with("const", provider.name())
                    .with("description", provider.description())
                    .toMap();
            JsonObject properties = new JsonObject().with("type", name);
            var required = new ArrayList<>(List.of("type"));
            for (Setting<?> setting : provider.settings()) {
                properties.with(setting.name(), property(setting));
                if (setting.byDefault() == null) {
                    required.add(setting.name());
                }
            }
            if (kind.equals("backend")) {
                properties.with("codecs", reference("codecs"));
            }
            if (required.size() == 1) {
                forms.add(name);
            }
            forms.add(new JsonObject()
                    .with("type", "object")
                    .with("properties", properties.toMap())
                    .with("required", required)
                    .with("additionalProperties", false)
                    .toMap());
        }
        return forms.isEmpty() ? false : Map.of("anyOf", forms);
    }

    private static Object property(Setting<?> setting) {
        JsonObject value = valueOf(setting);
        JsonObject property = setting.type() == String.class
                ? value
                : new JsonObject().with("anyOf", List.of(value.toMap(), reference("variable")));
        return property.with("description", setting.description()).toMap();
    }

    private static Object reference(String definition) {
        return Map.of("$ref", "#/definitions/" + definition);
    }
}
