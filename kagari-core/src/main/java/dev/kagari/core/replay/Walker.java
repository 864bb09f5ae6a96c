package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves silently through a patched story for a replay: forward, aside to see where an option leads, and back. */
final class Walker {
    static final int STEP_LIMIT = 1_000_000;

    private static final int PROBE_STEPS = 40;

    private final RecordedHost host;
    private final Set<String> inferences = new LinkedHashSet<>();
    private final Story story;
    private long stepsLeft;
    private Playthrough play;

    Walker(Story story, Trace trace, RecordedHost host) {
        this(story, trace, host, Playthrough.begin(story, trace.opening(), trace.origin(), host));
    }

    Walker(Story story, Trace trace, RecordedHost host, Playthrough play) {
        this.story = story;
        this.host = host;
        // The limit is for a story that loops, not for a long game.
        stepsLeft = (long) STEP_LIMIT + trace.last().at() + 1;
        this.play = play;
        play.attach(host);
    }

    /** Whether a place is the recorded one, or could be its new name because the recorded one is gone. */
    boolean mayBeSamePlace(String recorded, String now) {
        return recorded.equals(now) || !story.hasPlace(recorded);
    }

    Playthrough play() {
        return play;
    }

    Progress progress() {
        return play.progress();
    }

    Step step() {
        return play.step();
    }

    boolean canAdvance() {
        return progress().canAdvance();
    }

    void advance() throws Stopped {
        if (stepsLeft-- == 0) {
            throw new Stopped(new Divergence.StepLimit(STEP_LIMIT));
        }
        host.headFor(play.index() + 1);
        play.advance();
    }

    /** Goes on to a choice, a question or the end. */
    void advanceToMenu() throws Stopped {
        while (canAdvance()) {
            advance();
        }
    }

    void give(Input input) {
        host.headFor(play.index() + (input.moves() ? 1 : 0));
        try {
            play.give(input);
        } catch (IllegalArgumentException e) {
            throw new StoryException(StoryException.Kind.RUNTIME, String.valueOf(e.getMessage()), e);
        }
    }

    void infer(String text) {
        inferences.add(text);
    }

    List<String> inferences() {
        return Stream.concat(inferences.stream(), host.inferences()).distinct().toList();
    }

    void returnTo(int index) {
        play = play.rewoundTo(index);
        play.attach(host);
        host.forgetAfter(index);
    }

    /** The steps that an option of the current choice leads to, up to the next menu or an error. It stays here. */
    List<Step> probe(int option) {
        play.checkpoint();
        var steps = new ArrayList<Step>();
        scout(Input.Selection.of((Step.Choice) step(), option), steps::add);
        return steps;
    }

    /** The variables as they will be at the next menu, if the story gets there without help. */
    Optional<Map<String, Value>> variablesAtNextMenu() {
        return canAdvance() ? scout(null, step -> {}).map(Playthrough::variables) : Optional.empty();
    }

    /** Sends a copy of the playthrough ahead, and returns it unless it met an error. */
    private Optional<Playthrough> scout(@Nullable Input first, Consumer<Step> atEachStep) {
        Playthrough scout = play.rewoundTo(play.index());
        scout.attach(host);
        host.headFor(play.index() + 1);
        try {
            if (first != null) {
                scout.give(first);
            }
            for (int i = 0; i < PROBE_STEPS && scout.progress().canAdvance(); i++) {
                scout.advance();
                atEachStep.accept(scout.step());
            }
            return Optional.of(scout);
        } catch (StoryException e) {
            return Optional.empty();
        } finally {
            host.forgetAfter(play.index());
        }
    }
}
