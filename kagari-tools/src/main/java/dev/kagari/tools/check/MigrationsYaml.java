package dev.kagari.tools.check;

import static java.util.stream.Collectors.joining;

import dev.kagari.api.Migrations;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.backport.Patterns;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Migrations as a YAML file, in which the guesses are marked. */
final class MigrationsYaml {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_](\\w|::\\w|[/.]\\w)*");
    private static final Pattern ESCAPED = Pattern.compile("[\"\\\\\\p{Cc}\\p{Cs}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");
    private static final String GUESS = "  # a guess";

    private MigrationsYaml() {}

    static String of(Migrations draft, Migrations declared) {
        var text = new StringBuilder("# Drafted by kagari check. Read each guess before you ship it.\n");
        section(
                text,
                "renames",
                draft.renames().entrySet().stream()
                        .map(rename -> quoted(rename.getKey()) + ": " + quoted(rename.getValue())
                                + (declared.renames().containsKey(rename.getKey()) ? "" : GUESS)));
        section(text, "defaults", items(draft.defaults(), declared.defaults()));
        section(text, "removed", items(draft.removed(), declared.removed()));
        section(
                text,
                "arguments",
                draft.arguments().entrySet().stream()
                        .map(entry -> entry.getValue().entrySet().stream()
                                .map(value -> quoted(value.getKey()) + ": " + quoted(value.getValue()))
                                .collect(joining(", ", quoted(entry.getKey()) + ": {", "}"))));
        section(text, "unchecked", items(draft.unchecked(), draft.unchecked()));
        return text.toString();
    }

    private static Stream<String> items(List<String> all, List<String> declared) {
        return all.stream().map(item -> "- " + quoted(item) + (declared.contains(item) ? "" : GUESS));
    }

    private static void section(StringBuilder text, String name, Stream<String> lines) {
        String body = lines.map(line -> "  " + line + "\n").collect(joining());
        text.append(body.isEmpty() ? "" : name + ":\n" + body);
    }

    private static String quoted(String text) {
        if (PLAIN.matcher(text).matches() && !text.equals("null")) {
            return text;
        }
        return '"'
                + Patterns.replaceAll(
                        ESCAPED, text, found -> "\\u" + Hex.of(found.group().charAt(0), 2 * Character.BYTES))
                + '"';
    }
}
