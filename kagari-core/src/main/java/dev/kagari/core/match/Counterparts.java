package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.Story;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.util.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What has become, in one story, of the options, lines and other landmarks that one save refers to. */
public final class Counterparts {
    private final StoryIndex index;

    private final List<PlaceFingerprint> places;
    private final Map<String, LandmarkFingerprint> described = new HashMap<>();
    private final Map<String, LandmarkFingerprint> menuByOption = new HashMap<>();
    private final Pairing pairing;
    private final Supplier<TracedOptions> traced;

    public Counterparts(Recording saved, Story story, UnaryOperator<String> rename, boolean isTranslated) {
        index = StoryIndex.of(story);
        boolean isSameStory = saved.scriptHash().equals(story.hash());
        places = isSameStory ? index.all() : saved.story().places().get();
        for (PlaceFingerprint place : places) {
            for (LandmarkFingerprint landmark : place.landmarks()) {
                described.put(landmark.id(), landmark);
                for (LandmarkFingerprint option : landmark.options()) {
                    described.put(option.id(), option);
                    menuByOption.put(option.id(), landmark);
                }
            }
        }
        pairing = StoryDiff.of(places, index, rename, isTranslated);
        traced = new Lazy<>(() -> new TracedOptions(index, rename, isTranslated));
    }

    /** False for a story whose choices have no landmarks. */
    public boolean knowsMenus() {
        return index.knowsMenus();
    }

    public StoryIndex index() {
        return index;
    }

    /** The landmark as the save describes it. */
    public Optional<LandmarkFingerprint> described(String id) {
        return Optional.ofNullable(described.get(id));
    }

    public Optional<LandmarkFingerprint> describedMenuOf(String option) {
        return Optional.ofNullable(menuByOption.get(option));
    }

    public Optional<LandmarkFingerprint> of(String id) {
        return Optional.ofNullable(pairing.counterpartOf(id));
    }

    /**
     * For an option that seems to be gone: the one new option of its menu that does just what it did. Replay would not take
     * that for the player, but a game that has had its effects must not be offered them again.
     */
    public Optional<LandmarkFingerprint> withTheSameEffects(String option) {
        List<String> effects = described(option).map(LandmarkFingerprint::logic).orElse(List.of());
        List<LandmarkFingerprint> same = describedMenuOf(option).flatMap(menu -> of(menu.id())).stream()
                .flatMap(menu -> menu.options().stream())
                .filter(other -> !effects.isEmpty() && other.logic().equals(effects))
                .collect(toImmutableList());
        return same.size() == 1 && !isOld(same.get(0).id()) ? Optional.of(same.get(0)) : Optional.empty();
    }

    /** Whether a landmark of this story is what one of the save's has become. */
    public boolean isOld(String id) {
        return pairing.originalOf(id) != null;
    }

    /** The menu of the save's story that an option of this one was in, or that its menu was. */
    public Optional<LandmarkFingerprint> formerMenuOf(String option) {
        return Optional.ofNullable(pairing.originalOf(option))
                .flatMap(old -> describedMenuOf(old.id()))
                .or(() -> index.menuOf(option).map(menu -> pairing.originalOf(menu.id())));
    }

    /** Whether a line, or something that the story asks about, is probably still there, with no telling where. */
    public boolean isUndecided(String id) {
        LandmarkFingerprint landmark = described.get(id);
        LandmarkFingerprint menu = menuByOption.get(id);
        return landmark != null
                && (menu != null
                        ? ((pairing.isUndecided(menu) || (pairing.isByPosition(menu.id()) && pairing.isOpen(landmark)))
                                && landmark.isRead())
                        : ((landmark.kind() == Landmark.Kind.LINE || landmark.isRead())
                                && pairing.isUndecided(landmark)));
    }

    /** Today's option for one that was taken at a segment's stop, and that the save does not describe. */
    public Optional<LandmarkFingerprint> ofTaken(Segment segment, Input.Selection taken, Segment following) {
        return traced.get().taken(segment, taken, following);
    }

    /** Today's option for one of those offered at a segment's stop. */
    public Optional<LandmarkFingerprint> ofOffered(Segment segment, int option) {
        List<String> ids = ((Stop.Menu) segment.stop()).landmarks();
        return option < ids.size() && described.containsKey(ids.get(option))
                ? of(ids.get(option))
                : traced.get().offered(segment, option);
    }

    /** The ID that the option had in the save's story, or the empty text if the save does not say. */
    public static String landmarkOf(Segment segment, Input.Selection taken) {
        List<String> ids = ((Stop.Menu) segment.stop()).landmarks();
        return taken.index() < ids.size() ? ids.get(taken.index()) : taken.stable() ? "" : taken.id();
    }

    /** Today's landmark for the nearest one that is left after a line in its place or, with -1, before it. */
    public Optional<LandmarkFingerprint> nearest(String line, int direction, Set<Landmark.Kind> kinds) {
        String name = described(line).map(LandmarkFingerprint::place).orElse(null);
        List<LandmarkFingerprint> place = places.stream()
                .filter(candidate -> candidate.name().equals(name))
                .flatMap(candidate -> candidate.landmarks().stream())
                .collect(toImmutableList());
        if (place.stream().noneMatch(landmark -> landmark.kind() == Landmark.Kind.LINE)) {
            // The save does not say which lines stood here, so any of them might be passed over.
            return Optional.empty();
        }
        int at = place.stream()
                .map(LandmarkFingerprint::id)
                .collect(toImmutableList())
                .indexOf(line);
        for (int i = at + direction; at >= 0 && i >= 0 && i < place.size(); i += direction) {
            if (kinds.contains(place.get(i).kind()) && !pairing.isOpen(place.get(i))) {
                return of(place.get(i).id());
            }
        }
        return Optional.empty();
    }

    /** Today's name of each place that has another. */
    public Map<String, String> movedPlaces() {
        var moved = new TreeMap<String, String>();
        places.forEach(place -> of(place.name())
                .filter(counterpart -> counterpart.kind() == Landmark.Kind.PLACE
                        && !counterpart.id().equals(place.name()))
                .ifPresent(counterpart -> moved.put(place.name(), counterpart.id())));
        return moved;
    }
}
