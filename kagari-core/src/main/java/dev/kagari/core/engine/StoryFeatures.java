package dev.kagari.core.engine;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.CarriableStory;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.StableDrawStory;
import dev.kagari.api.story.Story;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The optional parts of the engine SPI, each with what core does for an engine that lacks it. */
public final class StoryFeatures {
    private StoryFeatures() {}

    public static Outline outlineOf(Story story) {
        return story instanceof OutlinedStory outlined ? outlined.outline() : Outline.UNKNOWN;
    }

    public static List<Site> sitesOf(Story story) {
        return story instanceof OutlinedStory outlined ? outlined.sites() : List.of();
    }

    public static boolean isShared(Story story, String place) {
        return story instanceof OutlinedStory outlined && outlined.isShared(place);
    }

    public static Set<Draw.Id> drawsIn(Story story, String place) {
        return story instanceof StableDrawStory drawing ? drawing.drawsIn(place) : Set.of();
    }

    public static Run restore(Story story, Snapshot snapshot, Host host) {
        if (story instanceof RestorableStory restorable) {
            return fromSnapshot(() -> restorable.restore(snapshot, host));
        }
        throw new StoryException(StoryException.Kind.RUNTIME, "its engine takes no snapshots");
    }

    public static Snapshot carry(Story story, Snapshot old, Carrying save) {
        if (story instanceof CarriableStory carriable) {
            return fromSnapshot(() -> carriable.carry(old, save));
        }
        throw new StoryException(StoryException.Kind.RUNTIME, "its engine's snapshots do not outlive a patch");
    }

    /** An engine that trips over a snapshot must not keep the load from trying replay. */
    private static <T> T fromSnapshot(Supplier<T> work) {
        try {
            return requireNonNull(work.get(), "it returned null");
        } catch (StoryException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new StoryException(StoryException.Kind.RUNTIME, "its engine failed on the snapshot: " + e, e);
        }
    }
}
