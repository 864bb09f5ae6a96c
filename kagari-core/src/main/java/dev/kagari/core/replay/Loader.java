package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Recording;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a save's recording into a playthrough by the cheapest way that gives the right position. */
public final class Loader {
    private Loader() {}

    /** How a load ended. */
    public sealed interface Outcome {}

    /**
     * The save fits.
     *
     * @param deterministic false if replay on the very same story did not give what was saved
     */
    public record Arrived(Playthrough play, List<String> inferences, List<String> changed, boolean deterministic)
            implements Outcome {}

    /** It does not. */
    public record Diverged(Divergence divergence) implements Outcome {}

    /**
     * Replays silently, on a run of its own.
     *
     * @param trustSnapshot whether the save is our own, so that a load on the same story may start from its snapshot
     * @param hostFunctions the names of the functions that the game offers; none is called
     */
    public static Outcome load(Story story, Recording saved, boolean trustSnapshot, Set<String> hostFunctions) {
        if (!saved.engine().equals(story.engine())) {
            return new Diverged(new Divergence.MissingEntry("one for the " + saved.engine() + " engine"));
        }
        boolean sameStory = saved.scriptHash().equals(story.hash());
        if (sameStory) {
            Optional<Playthrough> same = Optional.ofNullable(trustSnapshot ? saved.bookmark() : null)
                    .flatMap(bookmark -> follow(story, saved, bookmark))
                    .or(() -> follow(story, saved, null));
            if (same.isPresent()) {
                return new Arrived(same.get(), List.of(), List.of(), true);
            }
        }
        try {
            var replay = new PatchedReplay(story, saved.trace(), hostFunctions);
            Playthrough play = replay.run();
            List<String> inferences = replay.inferences();
            return new Arrived(play, inferences, changed(saved.variables(), play, replay), !sameStory);
        } catch (Stopped stopped) {
            return new Diverged(stopped.divergence());
        } catch (StoryException e) {
            return new Diverged(
                    switch (e.kind()) {
                        case MISSING_ENTRY ->
                            new Divergence.MissingEntry(Objects.requireNonNullElse(
                                    saved.trace().opening().entry(), "its beginning"));
                        case ARGUMENTS -> new Divergence.Arguments(e.getMessage());
                        case INVALID, RUNTIME -> new Divergence.RuntimeError(e.getMessage());
                    });
        }
    }

    private static Optional<Playthrough> follow(Story story, Recording saved, @Nullable Bookmark bookmark) {
        try {
            return Optional.of(Playthrough.follow(story, saved.trace(), bookmark))
                    .filter(play -> play.variables().equals(saved.variables()));
        } catch (StoryException e) {
            return Optional.empty();
        }
    }

    private static List<String> changed(Map<String, Value> saved, Playthrough play, PatchedReplay replay) {
        var names = new TreeSet<String>();
        play.variables().forEach((name, now) -> {
            if (!saved.getOrDefault(name, now).equals(now)) {
                names.add(name);
            }
        });
        if (!names.isEmpty()) {
            // ink runs on from a passage's last line to its choice. A line added after that one only delays the rest.
            replay.variablesAtNextMenu()
                    .ifPresent(later -> names.removeIf(name -> Objects.equals(saved.get(name), later.get(name))));
        }
        return List.copyOf(names);
    }
}
