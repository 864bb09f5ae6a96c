package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Trace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Moves silently through a patched story for a replay: forward, aside to see where an option leads, and back. */
final class Walker {
    static final int STEP_LIMIT = 1_000_000;

    private static final int PROBE_STEPS = 40;

    private final RecordedHost host;
    private final Set<String> inferences = new LinkedHashSet<>();
    private long stepsLeft;
    private Playthrough play;

    Walker(Story story, Trace trace, RecordedHost host) {
        this.host = host;
        // The limit is for a story that loops, not for a long game.
        stepsLeft = (long) STEP_LIMIT + trace.last().at() + 1;
        play = Playthrough.begin(story, trace.opening(), host);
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

    /** Whether the story goes on without an input. */
    boolean canAdvance() {
        return progress().between() || step() instanceof Step.Line;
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

    /** The steps that an option of the current choice would lead to, up to the next menu or an error. */
    List<Step> probe(int option) {
        play.checkpoint();
        Playthrough scout = play.rewoundTo(play.index());
        try {
            scout.give(Input.Selection.of((Step.Choice) step(), option));
            scout(scout);
        } catch (StoryException e) {
            // What came before the error is still evidence.
        }
        return scout.index() > play.index() ? scout.progress().passage() : List.of();
    }

    /** The variables as they will be at the next menu, if the story gets there without help. */
    Optional<Map<String, Value>> variablesAtNextMenu() {
        if (!canAdvance()) {
            return Optional.empty();
        }
        try {
            Playthrough scout = play.rewoundTo(play.index());
            scout(scout);
            return Optional.of(scout.variables());
        } catch (StoryException e) {
            return Optional.empty();
        }
    }

    private void scout(Playthrough scout) {
        scout.attach(host);
        host.headFor(play.index() + 1);
        try {
            for (int i = 0; i < PROBE_STEPS && (scout.progress().between() || scout.step() instanceof Step.Line); i++) {
                scout.advance();
            }
        } finally {
            host.forgetAfter(play.index());
        }
    }
}
