package dev.kagari.web;

import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to serve, and how.
 *
 * @param port 0 for any free one. A browser keeps its saves by address, so a player needs the same port each time
 * @param start how each new game of the story begins
 * @param player the namespace that all browsers share, or null to give each its own
 * @param scope tells this game's saves in a browser from those of another with the same name, or with none
 * @param alsoWatched files besides the story's on which {@code start} depends, for a preview
 * @param trouble hears the details that a player is spared, and what no page is left to hear
 */
public record Serving(
        Path story,
        int port,
        Function<Story, Start> start,
        @Nullable String player,
        String scope,
        List<Path> alsoWatched,
        Consumer<String> trouble) {
    public Serving {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("There is no port " + port + ". Use one from 0 to 65535.");
        }
    }

    /** Random games for each browser, on a free port. */
    public static Serving of(Path story) {
        return new Serving(
                story,
                0,
                any -> Start.random(),
                null,
                "",
                List.of(),
                message -> System.getLogger("dev.kagari").log(System.Logger.Level.WARNING, message));
    }
}
