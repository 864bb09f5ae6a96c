package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.api.story.landmarks.LandmarkMapping;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells an engine what has become of the names and positions in a snapshot that was taken at a segment's stop. */
final class SnapshotMapping implements Carrying, LandmarkMapping {
    private final PatchedStory patched;
    private final Counterparts counterparts;
    private final Segment segment;
    private final Host host;
    private final Set<String> notes = new LinkedHashSet<>();

    /** What has become of the options taken that the save knows only from its trace. */
    private final Map<String, Optional<String>> traced = new HashMap<>();

    private final Set<String> shiftedPlaces = new HashSet<>();
    private final Set<String> untracedPlaces = new HashSet<>();
    private final Set<String> accountedFor = new HashSet<>();
    private boolean forgetsWhatIsUndecided;

    SnapshotMapping(PatchedStory patched, IndexedTrace indexed, int stop, Host host) {
        this.patched = patched;
        this.host = host;
        counterparts = patched.counterparts();
        segment = indexed.segments().get(stop);
        for (int i = 0; i < stop && counterparts.knowsMenus(); i++) {
            if (indexed.inputAt(i) instanceof Input.Selection taken) {
                trace(indexed.segments().get(i), taken, indexed.segments().get(i + 1));
            }
        }
        // An option that the story asks about may be the one that could not be traced, and its count would be lost.
        if (untracedPlaces.stream()
                .flatMap(place -> counterparts.index().in(place).stream())
                .flatMap(menu -> menu.options().stream())
                .anyMatch(option -> option.isRead() && !accountedFor.contains(option.id()))) {
            throw undecided();
        }
    }

    /** For a carry that must not fail. */
    void forgetWhatIsUndecided() {
        forgetsWhatIsUndecided = true;
    }

    private void trace(Segment at, Input.Selection taken, Segment following) {
        String id = Counterparts.landmarkOf(at, taken);
        if (counterparts.described(id).isPresent()
                || traced.getOrDefault(id, Optional.empty()).isPresent()) {
            return;
        }
        Optional<String> counterpart =
                counterparts.ofTaken(at, taken, following).map(LandmarkFingerprint::id);
        counterpart.ifPresentOrElse(
                accountedFor::add, () -> untracedPlaces.add(at.stop().place()));
        for (int i = 0; i < ((Stop.Menu) at.stop()).options().size(); i++) {
            if (i != taken.index()) {
                counterparts.ofOffered(at, i).map(LandmarkFingerprint::id).ifPresent(accountedFor::add);
            }
        }
        if (!id.isEmpty()) {
            traced.put(id, counterpart);
        }
        if (counterpart.isEmpty() || (!id.isEmpty() && !counterpart.get().equals(rename(id)))) {
            shiftedPlaces.add(at.stop().place());
        }
    }

    @Override
    public String rename(String name) {
        // Longest first, since a stitch may have gone to another knot than its own.
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            Optional<LandmarkFingerprint> place = counterparts
                    .of(name.substring(0, end))
                    .filter(counterpart -> counterpart.kind() == Landmark.Kind.PLACE);
            if (place.isPresent() && !place.get().id().equals(name.substring(0, end))) {
                return place.get().id() + name.substring(end);
            }
        }
        return patched.declared().current(name);
    }

    @Override
    public Optional<String> counterpart(String landmark) {
        if (counterparts.isUndecided(landmark) && forgetsWhatIsUndecided) {
            note("A choice that you made has changed too much to be known again, and is forgotten.");
            return Optional.empty();
        } else if (counterparts.isUndecided(landmark)) {
            throw undecided();
        } else if (counterparts.described(landmark).isPresent()) {
            return counterparts
                    .of(landmark)
                    .or(() -> counterparts.withTheSameEffects(landmark))
                    .filter(counterpart -> !hasMovedOn(landmark, counterpart))
                    .map(LandmarkFingerprint::id);
        } else if (traced.containsKey(landmark)) {
            return traced.get(landmark);
        }
        return counterparts
                .index()
                .find(rename(landmark))
                .filter(there -> there.kind() == Landmark.Kind.PLACE
                        || !(there.kind() == Landmark.Kind.MENU
                                || there.kind() == Landmark.Kind.LINE
                                || counterparts.described(there.place()).isPresent()
                                || shiftedPlaces.contains(there.place())
                                || counterparts.isOld(there.id())))
                .map(LandmarkFingerprint::id);
    }

    /** The last line of an ending that now closes another part of the story is no longer where the player read it. */
    private boolean hasMovedOn(String landmark, LandmarkFingerprint counterpart) {
        return segment.stop() instanceof Stop.End end
                && landmark.equals(end.landmark())
                && !patched.mayBeSamePlace(end.place(), counterpart.place());
    }

    @Override
    public boolean describes(String landmark) {
        return counterparts.described(landmark).isPresent();
    }

    @Override
    public Optional<String> successor(String line) {
        return counterparts
                .nearest(line, 1, Set.of(Landmark.Kind.LINE, Landmark.Kind.MENU))
                .map(LandmarkFingerprint::id);
    }

    @Override
    public Optional<String> predecessor(String line) {
        return counterparts.nearest(line, -1, Set.of(Landmark.Kind.LINE)).map(LandmarkFingerprint::id);
    }

    @Override
    public List<String> offered() {
        return segment.stop() instanceof Stop.Menu menu
                        && counterparts.described(menu.place()).isEmpty()
                        && counterparts.movedPlaces().values().stream().noneMatch(menu.place()::equals)
                ? IntStream.range(0, menu.options().size())
                        .mapToObj(i -> counterparts
                                .ofOffered(segment, i)
                                .map(LandmarkFingerprint::id)
                                .orElse(""))
                        .collect(toImmutableList())
                : List.of();
    }

    @Override
    public boolean isPastLine() {
        return segment.stop() instanceof Stop.End;
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public LandmarkMapping landmarks() {
        return this;
    }

    @Override
    public Host host() {
        return host;
    }

    private static StoryException undecided() {
        return new StoryException(
                StoryException.Kind.RUNTIME,
                "there is no telling where a choice that the player made, or the saved line, now is");
    }
}
