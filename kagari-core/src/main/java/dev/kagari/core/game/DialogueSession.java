package dev.kagari.core.game;

import dev.kagari.api.Position;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.state.Dialogue;
import dev.kagari.api.state.Stateful;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.ConversationStory;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.AppliedMigrations;
import dev.kagari.core.replay.LiveHost;
import dev.kagari.core.replay.PlayerInputs;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Input;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A story as a part of a state game. Its state is a story's save that begins where the last conversation ended, so its
 * trace holds one conversation at most.
 */
final class DialogueSession implements Dialogue, Stateful {
    private static final OffsetDateTime NO_TIME = OffsetDateTime.parse("2000-01-01T00:00Z");

    private final ConversationStory story;
    private final Start start;
    private final List<String> reusedNames;
    private final GameContext context;
    private final Consumer<String> commit;
    private final LiveHost host;
    private final Positions positions;
    private final SaveEncoder encoder = new SaveEncoder();
    private final VariableObservers observers = new VariableObservers();
    private Playthrough play;
    private Position position;
    private Value state;
    private List<String> notes = List.of();
    private boolean isRunning;

    /** {@code commit} commits the whole game, with the line that is shown or the empty text. */
    DialogueSession(Story story, Start start, GameContext context, Consumer<String> commit) {
        if (!(story instanceof ConversationStory conversations)) {
            throw new IllegalArgumentException("The engine \"" + story.engine()
                    + "\" has no conversations. Use ink, or play the story with start.");
        }
        this.story = conversations;
        this.start = start;
        reusedNames = AppliedMigrations.reusedNames(start.migrations(), story);
        this.context = context;
        this.commit = commit;
        host = new LiveHost(start.functions());
        positions = new Positions(context.store().meta(), start.migrations());
        play = Playthrough.begin(story, start, start.seed(), host).finished();
        position = positions.peek(play.step());
        state = encode();
    }

    @Override
    public Position position() {
        return position;
    }

    @Override
    public Position begin(String target, Value... arguments) {
        return step(() -> {
            play = play.finished();
            move(new Input.HostCommand(new Command.Jump(target, List.of(arguments))));
        });
    }

    @Override
    public Position next() {
        PlayerInputs.requireLine(play.step());
        return step(() -> play.advance());
    }

    @Override
    public Position choose(int option) {
        Input selection = PlayerInputs.selection(play.step(), option);
        return step(() -> move(selection));
    }

    @Override
    public void end() {
        step(() -> play = play.finished());
    }

    @Override
    public Map<String, Value> variables() {
        return Collections.unmodifiableMap(new TreeMap<>(play.variables()));
    }

    @Override
    public void set(String variable, Value value) {
        step(() -> play.give(new Input.HostCommand(new Command.SetVariable(variable, value))));
    }

    @Override
    public void observe(String variable, Consumer<Value> observer) {
        observers.add(variable, observer, play.variables());
    }

    @Override
    public Value save() {
        return state;
    }

    @Override
    public void restore(Value saved) {
        notes = List.of();
        if (!saved.equals(state)) {
            load(saved);
        }
    }

    /** What the last restoring had to infer. */
    List<String> notes() {
        return notes;
    }

    private void load(Value saved) {
        try {
            StorySave save = StorySave.of(SaveFormat.decode(Base64.getDecoder().decode(saved.asText())), story, start);
            StoryLoader.Outcome outcome = save.loader().loadConversation();
            if (!(outcome instanceof StoryLoader.Arrived arrived)) {
                throw new IllegalStateException(
                        ((StoryLoader.Diverged) outcome).divergence().describe());
            }
            play = arrived.play();
            notes = arrived.inferences();
            position = positions.peek(play.step());
            state = saved;
            // The world comes back with what the observers did, so they are not told again.
            var unused = observers.due(() -> play.variables());
        } catch (UnreadableException e) {
            throw new IllegalStateException(e.problem().describe(), e);
        }
    }

    private void move(Input input) {
        play.attach(host);
        play.give(input);
        play.advance();
    }

    private Position step(Runnable work) {
        if (isRunning) {
            throw new IllegalStateException(
                    "A function that the story calls cannot move the dialogue. Do it after the step.");
        }
        isRunning = true;
        try {
            play.attach(host);
            work.run();
            Step reached = play.step();
            play = reached instanceof Step.End ? play.finished() : play;
            state = encode();
            position = positions.entering(reached, play::lineLandmark);
            host.applyEffects(context.store().meta()::apply);
        } catch (RuntimeException e) {
            host.dropEffects();
            load(state);
            throw e;
        } finally {
            isRunning = false;
        }
        // Before the commit, so that what they do to the world is in the same moment.
        observers.due(() -> play.variables()).forEach(Runnable::run);
        commit.accept(position instanceof Position.Line line ? line.text() : "");
        return position;
    }

    private Value encode() {
        var envelope = new Envelope(Lineage.begin(0, 0), new SlotInfo(NO_TIME, null, "", null, "", ""), 0, 0, 0, null);
        var body = new SaveBody.Replay(play.record(start.storyId()), false, null, reusedNames, null);
        try {
            return Value.of(Base64.getEncoder().encodeToString(encoder.encode(new FullSave(envelope, body))));
        } catch (IOException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
