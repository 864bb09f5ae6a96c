package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves silently through a patched story for a replay: forward, aside to see where an option leads, and back. */
final class ReplayCursor {
    static final int STEP_LIMIT = 1_000_000;

    private static final int PROBE_STEPS = 40;

    private final PatchedReplayHost host;
    private final Set<String> inferences = new LinkedHashSet<>();
    private final Map<Integer, String> landmarks = new HashMap<>();
    private @Nullable String doubt;
    private long stepsLeft;
    private Playthrough play;

    ReplayCursor(Trace trace, PatchedReplayHost host, Playthrough play) {
        this.host = host;
        // The limit is for a story that loops, not for a long game.
        stepsLeft = (long) STEP_LIMIT + trace.last().at() + 1;
        this.play = play;
        play.attach(host);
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

    void advance() throws DivergenceException {
        if (stepsLeft-- == 0) {
            throw new DivergenceException(new Divergence.StepLimit(STEP_LIMIT));
        }
        host.headFor(play.index() + 1);
        play.advance();
    }

    /** Goes on to a choice, a question or the end. Where a line may yet be looked for, it notes their landmarks. */
    void advanceToMenu(boolean notesLandmarks) throws DivergenceException {
        while (canAdvance()) {
            advance();
            if (notesLandmarks && step() instanceof Step.Line) {
                landmarks.put(play.index(), play.lineLandmark());
            }
        }
    }

    /** That of a line which was passed on the way to a menu, or the empty text. */
    String landmarkAt(int index) {
        return landmarks.getOrDefault(index, "");
    }

    void forgetLandmarks() {
        landmarks.clear();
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

    /** Notes an inference that may have changed the game, so that it stands only if the variables come out as saved. */
    void doubt(String text) {
        infer(text);
        suspect(text);
    }

    /** The same for a doubt that is not worth the player's notice if they do. */
    void suspect(String text) {
        doubt = doubt == null ? text : doubt;
    }

    /** The first of those, or of the host's. */
    Optional<String> doubt() {
        return Optional.ofNullable(doubt).or(() -> host.inferences().findFirst());
    }

    List<String> inferences() {
        return Stream.concat(inferences.stream(), host.inferences()).distinct().collect(toImmutableList());
    }

    void returnTo(int index) {
        play = play.rewoundTo(index);
        play.attach(host);
        host.forgetAfter(index);
    }

    /** The steps that an option of the current choice leads to, up to the next menu or an error. It stays here. */
    List<Step> probe(int option) {
        return probe(option, 1);
    }

    /** The same as {@link #probe(int, int)}, with the results and draws of another recorded segment. */
    List<Step> probeAlong(int segment, int option, int menus) {
        int current = host.segment();
        host.follow(segment);
        List<Step> steps = probe(option, menus);
        host.follow(current);
        return steps;
    }

    /** The steps up to one of the next menus, taking the first option of those between. */
    List<Step> probe(int option, int menus) {
        play.checkpoint();
        var steps = new ArrayList<Step>();
        lookAhead(Input.Selection.of((Step.Choice) step(), option), menus, steps::add);
        return steps;
    }

    /** The variables as they will be at the next menu, if the story gets there without help. */
    Optional<Map<String, Value>> variablesAtNextMenu() {
        return canAdvance() ? lookAhead(null, 1, step -> {}).map(Playthrough::variables) : Optional.empty();
    }

    /** Sends a copy of the playthrough ahead, and returns it unless it met an error. */
    private Optional<Playthrough> lookAhead(@Nullable Input first, int menus, Consumer<Step> atEachStep) {
        Playthrough scout = play.rewoundTo(play.index());
        scout.attach(host);
        host.headFor(play.index() + 1);
        Host game = host.askInstead(null);
        try {
            if (first != null) {
                scout.give(first);
            }
            for (int i = 0, met = 0; i < PROBE_STEPS * menus; i++) {
                if (!scout.progress().canAdvance()) {
                    if (++met == menus || !(scout.step() instanceof Step.Choice choice)) {
                        break;
                    }
                    scout.give(Input.Selection.of(choice, 0));
                }
                scout.advance();
                atEachStep.accept(scout.step());
            }
            return Optional.of(scout);
        } catch (StoryException e) {
            return Optional.empty();
        } finally {
            host.askInstead(game);
            host.forgetAfter(play.index());
        }
    }
}
