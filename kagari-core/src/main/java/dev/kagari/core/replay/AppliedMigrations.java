package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Migrations;
import dev.kagari.api.Option;
import dev.kagari.api.Value;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** An author's migrations as they apply to one save on one story. */
public final class AppliedMigrations {
    private final Migrations migrations;
    private final Story story;
    private final List<String> reused;

    private AppliedMigrations(Migrations migrations, Story story, List<String> reused) {
        this.reused = reused;
        this.migrations = migrations;
        this.story = story;
    }

    /** {@code reused} is what {@link #reusedNames} gave when the save was made. */
    public static AppliedMigrations of(Migrations all, Story story, List<String> reused) {
        if (reused.isEmpty()) {
            return new AppliedMigrations(all, story, reused);
        }
        var renames = new LinkedHashMap<>(all.renames());
        reused.stream().filter(StoryFeatures.outlineOf(story).names()::contains).forEach(renames::remove);
        return new AppliedMigrations(
                new Migrations(renames, all.defaults(), all.removed(), all.arguments(), all.unchecked(), all.sources()),
                story,
                reused);
    }

    /** The old names that this story uses again for something else. In a save of this story they are not old. */
    public static List<String> reusedNames(Migrations migrations, Story story) {
        return migrations.renames().entrySet().stream()
                .filter(rename -> StoryFeatures.outlineOf(story).names().contains(rename.getKey())
                        && (StoryFeatures.outlineOf(story).names().contains(rename.getValue())
                                || StoryFeatures.outlineOf(story)
                                        .names()
                                        .contains(migrations.current(rename.getKey()))))
                .map(Map.Entry::getKey)
                .collect(toImmutableList());
    }

    /** What {@link #of} was given. */
    List<String> reused() {
        return reused;
    }

    public String current(String name) {
        return migrations.current(name);
    }

    /** The trace in today's names, with any new arguments. */
    Trace applyTo(Trace trace) {
        Trace renamed = migrations.renames().isEmpty() ? trace : new TraceRenamer(migrations).rename(trace);
        Opening opening = renamed.opening();
        Map<String, String> gained = migrations.arguments().entrySet().stream()
                .filter(entry -> current(entry.getKey()).equals(opening.entry()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        return gained == null || renamed.origin() != null
                ? renamed
                : new Trace(withArguments(opening, gained), null, renamed.turns(), renamed.last());
    }

    OptionalInt defaultAt(Step step) {
        if (migrations.defaults().isEmpty() || !(step instanceof Step.Choice choice)) {
            return OptionalInt.empty();
        }
        return IntStream.range(0, choice.options().size())
                .filter(i -> migrations.defaults().stream()
                        .anyMatch(wanted -> names(wanted, choice.options().get(i))))
                .findFirst();
    }

    /** Whether this very choice is declared gone. */
    boolean removes(Stop stop) {
        return !migrations.removed().isEmpty()
                && stop instanceof Stop.Menu menu
                && migrations.removed().stream()
                        .anyMatch(name -> current(name).equals(menu.id())
                                || (menu.id() == null
                                        && menu.options().stream().anyMatch(option -> option.matches(name))));
    }

    /** Whether some choice of its place is. */
    boolean removesOneBeside(Stop stop) {
        return stop instanceof Stop.Menu menu
                && migrations.removed().stream()
                        .map(this::current)
                        .anyMatch(name ->
                                menu.place().equals(name) || menu.place().startsWith(name + "."));
    }

    private boolean names(String wanted, Option option) {
        return option.text().equals(wanted) || option.id().equals(current(wanted));
    }

    /** The parameters that a save lacks are the ones declared last. */
    private Opening withArguments(Opening opening, Map<String, String> gained) {
        List<String> parameters = StoryFeatures.outlineOf(story).entries().getOrDefault(opening.entry(), List.of());
        List<String> declared =
                gained.keySet().stream().filter(parameters::contains).collect(toImmutableList());
        int lacking = parameters.size() - opening.arguments().size();
        if (lacking <= 0 || lacking > declared.size()) {
            return opening;
        }
        List<String> missing = declared.subList(declared.size() - lacking, declared.size());
        Iterator<Value> saved = opening.arguments().iterator();
        var arguments = new ArrayList<Value>();
        for (String parameter : parameters) {
            arguments.add(
                    missing.contains(parameter)
                            ? story.parseArgument(requireNonNull(gained.get(parameter)))
                            : saved.next());
        }
        return opening.withArguments(
                story.resolve(opening.withArguments(arguments)).arguments());
    }
}
