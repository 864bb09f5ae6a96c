package dev.kagari.api.preview;

import dev.kagari.api.Divergence;
import dev.kagari.api.Migrations;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import dev.kagari.api.Value;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Story;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A game that keeps its place while its story is edited. It has no saves and no meta, so no line is ever read. Not
 * thread-safe. Its moves fail as those of a {@link dev.kagari.api.StoryGame} do, and then change nothing.
 */
public interface Preview {
    /**
     * A step on the path, with its screen.
     *
     * @param reply the text of the option taken or the answer given there, if any
     */
    record Frame(int index, Position position, @Nullable String reply, Screen screen) {}

    /** How the last edit went. */
    sealed interface Status {}

    /** The preview is on the author's step. The lists are those of a load, and empty once the author has moved. */
    record InPlace(List<String> inferences, List<String> changed) implements Status {}

    /**
     * The path no longer fits, and the preview stands at the choice where that shows, or else at the first step. A
     * decision there replays the rest of the path, and so does an edit that makes it fit again.
     */
    record Diverged(Divergence why) implements Status {}

    /** The edited story cannot even begin, so the preview is still on the one before. */
    record Stale(Divergence why) implements Status {}

    /** Replays the path on another version of the story. An edit that is undone leads back to the very same step. */
    Status update(Story edited);

    /** The same with other migrations, which then stay. */
    Status update(Story edited, Migrations migrations);

    /** The author's place, for {@link #returnTo} in a later run. While the path is broken, it is the place before that. */
    byte[] bookmark();

    /** Replays a bookmark's path on this version of the story. Bytes that are no bookmark of this story change nothing. */
    Status returnTo(byte[] bookmark);

    Status status();

    /** The version that is being shown. */
    Story story();

    long seed();

    /** The last steps of the path, the current one last. Renders run only from the keyframe before the first. */
    List<Frame> frames(int most);

    /** How many renders have run so far. After an edit, only the changed ones and what builds on them run again. */
    long rendersRun();

    /** The story's global variables, sorted by name. */
    Map<String, Value> variables();

    /** Where the current step is written, as indexes of {@link OutlinedStory#sites}. */
    List<Integer> sites();

    void next();

    void choose(int option);

    void answer(String text);

    /** Returns to the frame with this index. */
    void rewind(int index);

    /**
     * Goes to one of {@link OutlinedStory#sites} by a path that a player could take: along the current one if that passes it,
     * and otherwise by a search that tries other options, answers and, in the end, seeds.
     *
     * @return false, with nothing changed, if no path was found in time
     */
    boolean jumpTo(int site, Duration patience);
}
