package dev.kagari.core.wiring;

import dev.kagari.api.Migrations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a migrations file. See docs/shipping.md. */
final class MigrationsFile {
    private final Map<String, String> sources = new HashMap<>();

    private MigrationsFile() {}

    static Migrations read(Path file) {
        return new MigrationsFile().read(YamlNode.read(file, name -> null));
    }

    private Migrations read(YamlNode root) {
        Map<String, YamlNode> sections = root.entries("renames", "defaults", "removed", "arguments", "unchecked");
        Function<YamlNode, Map<String, String>> values = node -> YamlNode.mapValues(node.entries(), YamlNode::written);
        return new Migrations(
                byName(sections.get("renames"), YamlNode::written),
                names(sections.get("defaults")),
                names(sections.get("removed")),
                byName(sections.get("arguments"), values),
                names(sections.get("unchecked")),
                sources);
    }

    private <T> Map<String, T> byName(@Nullable YamlNode section, Function<YamlNode, T> reader) {
        var values = new LinkedHashMap<String, T>();
        if (section != null) {
            section.entries().forEach((name, node) -> {
                sources.putIfAbsent(name, node.place().where());
                values.put(name, reader.apply(node));
            });
        }
        return values;
    }

    private List<String> names(@Nullable YamlNode section) {
        var names = new ArrayList<String>();
        for (YamlNode item : section == null ? List.<YamlNode>of() : section.items()) {
            if (!item.isText()) {
                throw item.place()
                        .error("this is not a single name or text. Put quotes around one that has ': ' or brackets.");
            }
            names.add(item.written().strip());
            sources.putIfAbsent(item.written().strip(), item.place().where());
        }
        return names;
    }
}
