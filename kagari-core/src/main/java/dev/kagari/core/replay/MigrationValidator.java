package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.WiringException;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.NestedNames;
import dev.kagari.core.engine.StoryFeatures;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rejects a migration that names nothing in the story, since a misspelt one would silently do nothing. */
public final class MigrationValidator {
    private final Migrations migrations;
    private final Outline outline;

    public MigrationValidator(Migrations migrations, Story story) {
        this.migrations = migrations;
        outline = StoryFeatures.outlineOf(story);
    }

    /** Throws {@link WiringException}. A start's exit handlers count as known names. */
    public static void validate(Story story, Start start) {
        Migrations vetted = start.migrations();
        if (!vetted.equals(Migrations.NONE)) {
            for (String handler : start.exitHandlers().keySet()) {
                vetted = vetted.leaveUnchecked(handler);
            }
            new MigrationValidator(vetted, story).validate();
        }
    }

    private void validate() {
        if (outline.equals(Outline.UNKNOWN)) {
            return;
        }
        for (String old : migrations.renames().keySet()) {
            String now = migrations.current(old);
            // A module may have been renamed and then emptied, one function at a time.
            boolean goesOn = migrations.renames().keySet().stream().anyMatch(other -> other.startsWith(now + "::"));
            if (!isKnown(now) && !goesOn) {
                throw error(
                        old,
                        String.format("%s is renamed to %s, which is not in the story.", old, now),
                        now,
                        outline.names());
            }
        }
        migrations.defaults().forEach(this::validateDefault);
        migrations.removed().forEach(this::validateRemoved);
        migrations.arguments().forEach(this::validateArguments);
    }

    /** An older version may have had these, so they are no errors. */
    public Optional<String> namesUnknownTo(Story old) {
        Outline before = StoryFeatures.outlineOf(old);
        Predicate<String> isThere = name ->
                Stream.of(before, outline).anyMatch(known -> known.names().contains(name))
                        || before.names().stream()
                                .anyMatch(other -> migrations.current(other).equals(name))
                        || before.options().stream().anyMatch(arm -> name.equals(arm.text()))
                        || migrations.unchecked().contains(name)
                        || migrations.unchecked().contains(migrations.current(name));
        List<String> strangers = Stream.concat(
                        migrations.renames().keySet().stream()
                                .filter(name -> !before.names().contains(migrations.current(name))
                                        && migrations.renames().values().stream()
                                                .noneMatch(name::startsWith)),
                        migrations.removed().stream())
                .filter(isThere.negate())
                .collect(toImmutableList());
        return strangers.isEmpty() || before.equals(Outline.UNKNOWN)
                ? Optional.empty()
                : Optional.of("The old story has nothing called " + String.join(", ", strangers)
                        + ". Unless an earlier version had, check the spelling.");
    }

    /** The functions and knots that only {@code removed} still mentions. */
    public List<String> unknownPlacesOfRemoved() {
        return migrations.removed().stream()
                .filter(name -> name.contains("::"))
                .map(name -> NestedNames.placeOf(migrations.current(name)))
                .filter(place -> !isKnown(place))
                .distinct()
                .collect(toImmutableList());
    }

    private void validateDefault(String option) {
        String id = migrations.current(option);
        if (!migrations.unchecked().contains(option)
                && outline.options().stream().noneMatch(arm -> arm.id().equals(id) || option.equals(arm.text()))) {
            List<String> known = outline.options().stream()
                    .flatMap(arm -> Stream.of(arm.id(), arm.text()))
                    .filter(Objects::nonNull)
                    .collect(toImmutableList());
            throw error(
                    option, "the default \"" + option + "\" is the ID or the whole text of no option.", option, known);
        }
    }

    private void validateRemoved(String choice) {
        String now = migrations.current(choice);
        String place = NestedNames.placeOf(now);
        if (NestedNames.hasPlace(now) && outline.names().contains(now)) {
            throw new WiringException(where(choice) + choice
                    + " is declared removed, but it is still in the story. Take it off the list.");
        } else if (unknownPlacesOfRemoved().contains(place)) {
            throw error(
                    choice,
                    "the removed choice " + choice + " is in no function of the story.",
                    place,
                    outline.names());
        }
    }

    private void validateArguments(String entry, Map<String, String> values) {
        List<String> parameters = outline.entries().get(migrations.current(entry));
        if (parameters == null && !migrations.unchecked().contains(entry)) {
            throw error(
                    entry,
                    entry + " is no entry of the story.",
                    entry,
                    outline.entries().keySet());
        }
        for (String parameter : values.keySet()) {
            if (parameters != null && !parameters.contains(parameter)) {
                throw new WiringException(String.format(
                        "%s%s has no parameter %s. Use one of %s.", where(entry), entry, parameter, parameters));
            }
        }
    }

    private boolean isKnown(String name) {
        return outline.names().contains(name) || migrations.unchecked().contains(name);
    }

    private WiringException error(String key, String problem, String unknown, Collection<String> known) {
        String nearest = known.stream()
                .max(Comparator.<String>comparingInt(name -> shared(name, unknown))
                        .thenComparing(Comparator.reverseOrder()))
                .filter(name -> 2 * shared(name, unknown) > unknown.length())
                .map(name -> " The nearest is \"" + name + "\".")
                .orElse("");
        return new WiringException(String.format(
                "%s%s%s Mend it, or list \"%s\" under \"unchecked\".", where(key), problem, nearest, unknown));
    }

    /** How many characters two names share at their start and at their end. */
    private static int shared(String one, String other) {
        int most = Math.min(one.length(), other.length());
        int atStart = IntStream.range(0, most)
                .filter(i -> one.charAt(i) != other.charAt(i))
                .findFirst()
                .orElse(most);
        int atEnd = IntStream.range(0, most)
                .filter(i -> one.charAt(one.length() - 1 - i) != other.charAt(other.length() - 1 - i))
                .findFirst()
                .orElse(most);
        return Math.min(one.length(), atStart + atEnd);
    }

    private String where(String key) {
        return migrations.sources().containsKey(key) ? migrations.sources().get(key) + ": " : "In the migrations, ";
    }
}
