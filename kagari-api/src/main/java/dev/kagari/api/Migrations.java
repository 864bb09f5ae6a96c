package dev.kagari.api;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.tooling.Implementation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an author declares so that old saves fit a patched story. Immutable. One serves the game's whole life.
 *
 * @param renames new names by old: of functions, knots, choices, enums, variants, modules, variables or exit handlers
 * @param defaults what a save takes at a choice that it never met: options by ID or by text
 * @param removed choices whose selections are passed over: by ID, by their function or knot, or by an option's text
 * @param arguments for each entry, the values of the parameters that it has gained, oldest first, as they would be typed
 * @param unchecked names that a check should not look for in the story, such as exit handlers and deleted functions
 * @param sources the file and line of each old name, default, removal and entry that was read from a file
 */
public record Migrations(
        Map<String, String> renames,
        List<String> defaults,
        List<String> removed,
        Map<String, Map<String, String>> arguments,
        List<String> unchecked,
        Map<String, String> sources) {
    public static final Migrations NONE = new Migrations(Map.of(), List.of(), List.of(), Map.of(), List.of(), Map.of());

    /** Throws {@link WiringException} if the renames form a cycle. */
    public Migrations {
        renames = Collections.unmodifiableMap(new LinkedHashMap<>(renames));
        defaults = List.copyOf(defaults);
        removed = List.copyOf(removed);
        arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
        unchecked = List.copyOf(unchecked);
        sources = Map.copyOf(sources);
        for (String old : renames.keySet()) {
            List<String> chain = chain(old, renames);
            if (Set.copyOf(chain).size() < chain.size()) {
                throw new WiringException(String.format(
                        "%sthe renames form a cycle: %s. Remove one of them.",
                        sources.containsKey(old) ? sources.get(old) + ": " : "In the migrations, ",
                        String.join(" → ", chain)));
            }
        }
    }

    /** Reads a YAML or JSON file, or throws {@link WiringException} with its line. */
    public static Migrations read(Path file) {
        return Implementation.find().readMigrations(file);
    }

    public Migrations rename(String old, String now) {
        var more = new LinkedHashMap<>(renames);
        more.put(old, now);
        return new Migrations(more, defaults, removed, arguments, unchecked, sources);
    }

    public Migrations takeByDefault(String option) {
        return new Migrations(renames, plus(defaults, option), removed, arguments, unchecked, sources);
    }

    public Migrations remove(String choice) {
        return new Migrations(renames, defaults, plus(removed, choice), arguments, unchecked, sources);
    }

    /** Gives a default to a parameter that an entry has gained. Declare them in the order in which they were added. */
    public Migrations argument(String entry, String parameter, String value) {
        var ofEntry = new LinkedHashMap<>(arguments.getOrDefault(entry, Map.of()));
        ofEntry.put(parameter, value);
        var more = new LinkedHashMap<>(arguments);
        more.put(entry, Collections.unmodifiableMap(ofEntry));
        return new Migrations(renames, defaults, removed, more, unchecked, sources);
    }

    public Migrations leaveUnchecked(String name) {
        return new Migrations(renames, defaults, removed, arguments, plus(unchecked, name), sources);
    }

    /** What a name has become, through every rename of it or of what it is in. */
    public String current(String name) {
        if (renames.isEmpty()) {
            return name;
        }
        int slash = name.lastIndexOf('/');
        // An arm's ID and a stream's name end in a path of their own: a variant's or an enum's.
        if (slash >= 0 && name.indexOf("::", slash) >= 0) {
            return current(name.substring(0, slash)) + "/" + current(name.substring(slash + 1));
        }
        List<String> chain = chain(name, renames);
        return chain.get(chain.size() - 1);
    }

    /** Each rename applies once at most, so that a module can move into a new one of its own. */
    private static List<String> chain(String first, Map<String, String> renames) {
        var chain = new ArrayList<>(List.of(first));
        var used = new HashSet<String>();
        String name = first;
        for (int end = name.length(); end > 0; end--) {
            boolean atBoundary = end == name.length() || ":/.".indexOf(name.charAt(end)) >= 0;
            String now = atBoundary ? renames.get(name.substring(0, end)) : null;
            if (now != null && used.add(name.substring(0, end))) {
                name = now + name.substring(end);
                chain.add(name);
                end = name.length() + 1;
            }
        }
        return chain;
    }

    private static List<String> plus(List<String> names, String name) {
        return Stream.concat(names.stream(), Stream.of(name)).distinct().collect(toImmutableList());
    }
}
