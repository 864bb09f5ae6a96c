package dev.kagari.core.game;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Dialogue;
import dev.kagari.api.state.Element;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.state.Stateful;
import dev.kagari.api.story.Story;
import dev.kagari.core.exchange.NameList;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.save.Ids;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game of registered parts in play: it turns them into moments for a state game, and moments back into them. */
final class PartsSession implements SavedGame {
    private static final String ELEMENT = "element/";
    private static final String SERVICE = "service/";
    private static final String UNNAMED = "#";
    private static final String UNNAMED_COUNT = "unnamed";
    private static final long DRIFT_INTERVAL = Duration.ofSeconds(1).toNanos();

    private final StateSession session;
    private final Options options;
    private final GameContext context;
    private final PartRegistry registry = new PartRegistry();
    private final List<DialogueSession> dialogues = new ArrayList<>();
    private int unnamed;
    private long nextDriftCheck;

    PartsSession(StateSession session, Options options, GameContext context) {
        this.session = session;
        this.options = options;
        this.context = context;
        nextDriftCheck = context.tasks().scheduler().nanoTime();
    }

    @Override
    public Namespace persistent(String name, Map<String, Value> defaults) {
        return registry.addNamespace("persistent:" + name, defaults, current());
    }

    @Override
    public Namespace local(String scene, Map<String, Value> defaults) {
        return registry.addNamespace("local:" + scene, defaults, current());
    }

    @Override
    public void leaveScene(String scene, Element... itsElements) {
        NamespaceValues locals = registry.namespace("local:" + scene);
        if (locals != null) {
            locals.reset();
        }
        Arrays.stream(itsElements).forEach(Element::reset);
    }

    @Override
    public Element element(String id, Stateful state) {
        if (id.startsWith(UNNAMED)) {
            throw new IllegalArgumentException(
                    "The ID \"" + id + "\" starts with #, as only generated ones do. Rename it.");
        }
        return register(id, state);
    }

    @Override
    public Element element(Stateful state) {
        Element element = register(UNNAMED + unnamed, state);
        unnamed++;
        return element;
    }

    @Override
    public void service(String name, Stateful state) {
        registry.add(SERVICE + name, PartRegistry.Kind.SERVICE, state, current());
    }

    @Override
    public Dialogue dialogue(String name, Story story, Start start) {
        var dialogue = new DialogueSession(
                story,
                start.storyId() == null ? start.inStory(name) : start,
                context,
                line -> commit(line.isEmpty() ? current().title() : line));
        service(name, dialogue);
        dialogues.add(dialogue);
        return dialogue;
    }

    @Override
    public void stage(Stateful state) {
        registry.add("stage", PartRegistry.Kind.STAGE, state, current());
    }

    @Override
    public void stacks(Stateful main, Stateful async) {
        registry.add("stack", PartRegistry.Kind.STACK, main, current());
        registry.add("asyncStacks", PartRegistry.Kind.STACK, async, current());
    }

    @Override
    public void commit(String title) {
        Backlog backlog = session.backlog();
        commit(backlog.mark(capture().titled(title)), backlog);
    }

    @Override
    public BacklogLine commitLine(String action, @Nullable String speaker, String text, Value details) {
        var line = new BacklogLine(Backlog.tokenAfter(current(), Ids.next()), action, speaker, text, details, true);
        Moment moment = Backlog.mark(capture(), line);
        commit(moment, session.backlog().plus(line, moment, options.backlogLines()));
        return line;
    }

    @Override
    public List<BacklogLine> backlog() {
        return session.backlog().lines();
    }

    @Override
    public boolean restoreToHistory(String token) {
        List<ForeignSave.Shown> shown = session.backlog().shown();
        for (int i = 0; i < shown.size(); i++) {
            BacklogLine line = shown.get(i).line();
            if (line.token().equals(token) && line.restorable()) {
                registry.apply(shown.get(i).moment());
                // The mark hides the later lines, which an undo brings back and the next commit drops.
                commit(Backlog.mark(shown.get(i).moment(), line), session.backlog());
                return true;
            }
        }
        return false;
    }

    @Override
    public List<String> findDrift() {
        return registry.findDrift(current()).stream()
                .map(piece -> piece.key().substring(ELEMENT.length()))
                .collect(toImmutableList());
    }

    @Override
    public Optional<Moment> moment() {
        return session.moment();
    }

    @Override
    public int undoable() {
        return session.undoable();
    }

    @Override
    public int redoable() {
        return session.redoable();
    }

    @Override
    public Moment undo() {
        return session.undo(registry::apply);
    }

    @Override
    public Moment redo() {
        return session.redo(registry::apply);
    }

    @Override
    public void takeThumbnails(Supplier<Thumbnail> camera) {
        session.takeThumbnails(camera);
    }

    @Override
    public void save(Slot slot, String name) throws IOException {
        commitIfChanged();
        session.save(slot, name);
    }

    @Override
    public CompletableFuture<Void> saveInBackground(Slot slot, String name) {
        commitIfChanged();
        return session.saveInBackground(slot, name);
    }

    @Override
    public void describe(Map<String, Value> fields) {
        session.describe(fields);
    }

    @Override
    public StateLoad loadNewest() throws IOException {
        return load(session.newest());
    }

    @Override
    public StateLoad load(Slot slot) throws IOException {
        return session.load(slot, offered -> {
            RestoredState restored = offered.withoutGoneActions(options.hasAction());
            Moment moment = restored.state().history().current();
            registry.apply(moment);
            noteDoubts(moment, restored.state().provenance().storyHash(), restored.notes());
            dialogues.forEach(dialogue -> restored.notes().addAll(dialogue.notes()));
            return restored;
        });
    }

    @Override
    public void close() {
        session.close();
    }

    /** The player asked for this save, so it does not rest on every change having been marked. */
    private void commitIfChanged() {
        reportDrift();
        if (moment().isEmpty()
                || !Patch.between(current(), registry.capture(current())).isEmpty()) {
            commit(current().title());
        }
    }

    private Element register(String id, Stateful state) {
        PartRegistry.Part piece = registry.add(ELEMENT + id, PartRegistry.Kind.ELEMENT, state, current());
        return new Element() {
            @Override
            public String id() {
                return id;
            }

            @Override
            public void markDirty() {
                registry.markDirty(piece);
            }

            @Override
            public void reset() {
                markDirty();
                state.restore(piece.authored());
            }
        };
    }

    private Moment current() {
        return moment().orElse(Moment.EMPTY);
    }

    private Moment capture() {
        long now = context.tasks().scheduler().nanoTime();
        if (options.debug() && now - nextDriftCheck >= 0) {
            nextDriftCheck = now + DRIFT_INTERVAL;
            reportDrift();
        }
        Moment moment = registry.capture(current());
        return unnamed == 0 ? moment : moment.withParts(moment.parts().with(UNNAMED_COUNT, Value.of(unnamed)));
    }

    private void commit(Moment moment, Backlog backlog) {
        session.commit(moment, backlog);
        registry.committed();
    }

    private void reportDrift() {
        List<String> drifted = findDrift();
        if (options.debug() && !drifted.isEmpty()) {
            context.listeners()
                    .warn(
                            Warning.Kind.DRIFT,
                            String.format(
                                    "These elements changed without being marked: %s. Call markDirty when you change one.",
                                    NameList.someOf(drifted)));
        }
    }

    private void noteDoubts(Moment moment, @Nullable String savedHash, List<String> notes) {
        List<String> keys = List.copyOf(moment.parts().keySet());
        List<String> unclaimed = Stream.concat(
                        moment.variables().keySet().stream().filter(name -> registry.namespace(name) == null),
                        keys.stream()
                                .filter(key ->
                                        (key.startsWith(ELEMENT) || key.startsWith(SERVICE)) && !registry.has(key)))
                .collect(toImmutableList());
        if (!unclaimed.isEmpty()) {
            notes.add("The game has no part for some of the save, which is kept: " + NameList.someOf(unclaimed) + ".");
        }
        boolean patched = !Objects.equals(savedHash, options.storyHash())
                || !Value.of(unnamed).equals(moment.parts().get(UNNAMED_COUNT));
        if (patched && keys.stream().anyMatch(key -> key.startsWith(ELEMENT + UNNAMED))) {
            notes.add("The game has changed, so elements without a static ID may have each other's state.");
        }
    }
}
