package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.AdoptingStory;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.ConversationStory;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.StableDrawStory;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.api.story.landmarks.LandmarkedStory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled ink story. It is parsed once, and all its runs share the result. */
final class InkStory implements ConversationStory, AdoptingStory, OutlinedStory, StableDrawStory, LandmarkedStory {
    private final CompiledInk compiled;

    private final StoryMap map;
    private @Nullable Outline outline;
    private @Nullable InkSites sites;
    private @Nullable InkLandmarks landmarks;
    private @Nullable CallGraph calls;

    InkStory(CompiledInk compiled) {
        this.compiled = compiled;
        try {
            map = new StoryMap(compiled.root());
            SharedContent.freeze(compiled.root(), compiled.lists());
        } catch (Exception e) {
            throw CompiledInk.malformed(compiled.file(), e);
        }
    }

    @Override
    public String engine() {
        return InkEngine.NAME;
    }

    @Override
    public String hash() {
        return compiled.hash();
    }

    @Override
    public boolean hasPlace(String place) {
        return map.hasPlace(place);
    }

    @Override
    public Set<Draw.Id> drawsIn(String place) {
        return map.drawsIn(place);
    }

    @Override
    public boolean hasCaller(String caller) {
        return map.callers().has(caller);
    }

    @Override
    public String name() {
        return String.valueOf(compiled.file().getFileName()).replaceFirst("(?i)(\\.ink)?\\.json$", "");
    }

    @Override
    public boolean isShared(String place) {
        return callGraph().isShared(place);
    }

    @Override
    public List<String> placesEnteredByTheGame() {
        return callGraph().unreached();
    }

    @Override
    public List<Landmark> landmarks() {
        return landmarkIndex().toList();
    }

    @Override
    public Set<String> placesIn(Snapshot snapshot) {
        try {
            return Stream.concat(
                            Stream.of(""),
                            (snapshot instanceof InkSnapshot own
                                            ? own.paths()
                                            : SavedState.of(snapshot).paths())
                                    .flatMap(path -> Stream.ofNullable(map.placeAlong(path))))
                    .collect(toSet());
        } catch (StoryException e) {
            // ink could not write the state down, so nothing will be carried.
            return Set.of();
        }
    }

    @Override
    public synchronized Outline outline() {
        if (outline == null) {
            var names = new HashSet<>(
                    new InkRun(this, InkSnapshot.NO_HOST).variables().keySet());
            compiled.lists().forEach(list -> list.getItems().keySet().forEach(item -> names.add(item.getFullName())));
            outline = map.outline(names);
        }
        return outline;
    }

    @Override
    public List<Site> sites() {
        return siteIndex().all();
    }

    @Override
    public Snapshot carry(Snapshot old, Carrying save) {
        Snapshot carried =
                new StateCarrier(this, save).carry(SavedState.of(old)).toSnapshot();
        // Every later save of the game begins from these bytes.
        restore(carried, InkSnapshot.NO_HOST);
        return carried;
    }

    @Override
    public Snapshot carryIdle(Snapshot old, Carrying save) {
        return restore(
                        new StateCarrier(this, save)
                                .carryIdle(SavedState.of(old))
                                .toSnapshot(),
                        InkSnapshot.NO_HOST)
                .finish();
    }

    @Override
    public Snapshot adopt(byte[] state, UnaryOperator<String> rename, Host host, Consumer<String> notes) {
        return new NativeState(this, state, rename, host).toSnapshot(notes);
    }

    @Override
    public Value parseArgument(String text) {
        if (text.matches("-?(0|[1-9][0-9]{0,17})")) {
            return Value.of(Long.parseLong(text));
        } else if (text.matches("-?[0-9]+\\.[0-9]+")) {
            return Value.of(Double.parseDouble(text));
        }
        return text.matches("true|false") ? Value.of(Boolean.parseBoolean(text)) : Value.of(text);
    }

    @Override
    public Run start(Opening opening, Host host) {
        String entry = opening.entry();
        if (entry != null && map.parameters(entry).isEmpty()) {
            throw new StoryException(
                    StoryException.Kind.MISSING_ENTRY,
                    String.format("%s has no knot or stitch named \"%s\" to start at.", compiled.file(), entry));
        }
        if (entry == null && !opening.arguments().isEmpty()) {
            throw new StoryException(
                    StoryException.Kind.ARGUMENTS, "The top of an ink story takes no arguments. Name an entry knot.");
        }
        var run = new InkRun(this, host);
        run.seed(opening.seed());
        try {
            opening.variables().forEach((name, value) -> run.perform(new Command.SetVariable(name, value)));
            if (entry != null) {
                run.perform(new Command.Jump(entry, opening.arguments()));
            }
        } catch (InkValues.Unsuitable e) {
            throw new StoryException(StoryException.Kind.ARGUMENTS, requireNonNull(e.getMessage()));
        }
        return run;
    }

    @Override
    public InkRun restore(Snapshot snapshot, Host host) {
        var run = new InkRun(this, host);
        run.restore(snapshot);
        return run;
    }

    synchronized InkSites siteIndex() {
        if (sites == null) {
            sites = new InkSites(compiled.root(), map);
        }
        return sites;
    }

    synchronized InkLandmarks landmarkIndex() {
        if (landmarks == null) {
            landmarks = new InkLandmarks(map);
        }
        return landmarks;
    }

    private synchronized CallGraph callGraph() {
        if (calls == null) {
            calls = new CallGraph(compiled.root(), map);
        }
        return calls;
    }

    CompiledInk compiled() {
        return compiled;
    }

    StoryMap map() {
        return map;
    }
}
