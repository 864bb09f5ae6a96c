package dev.kagari.cli;

import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts a story. */
final class StartOptions {
    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed. Default: a random one to play, and 1 to check.")
    @Nullable
    Long seed;

    @Option(
            names = "--entry",
            paramLabel = "NAME",
            description = "The entry scene's whole path, or the knot, to start at.")
    @Nullable
    String entry;

    @Option(names = "--arg", paramLabel = "VALUE", description = "An argument of the entry. Repeat it for each.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--migrations",
            paramLabel = "FILE",
            description = "Renames, defaults and removed choices, in YAML or JSON.")
    @Nullable
    Path migrationsFile;

    @Option(
            names = "--story-id",
            paramLabel = "ID",
            description = "The story's ID, the same for all its versions. A save with another does not load.")
    @Nullable
    String storyId;

    Start named(Start start) {
        return storyId == null ? start : start.inStory(storyId);
    }

    /** Without the migrations. {@code newSeed}, unless null, takes the place of the option. */
    Start of(Story story, @Nullable Long newSeed) {
        Long chosen = newSeed == null ? seed : newSeed;
        return named(chosen == null ? Start.random() : Start.seeded(chosen))
                .at(entry, arguments.stream().map(story::parseArgument).toArray(Value[]::new));
    }

    Migrations migrations() {
        return migrationsFile == null ? Migrations.NONE : Migrations.read(migrationsFile);
    }
}
