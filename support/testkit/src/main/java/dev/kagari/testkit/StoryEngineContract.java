package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@link StoryEngine}, {@link Story} and {@link Run} promise, on random walks through one story. */
public abstract class StoryEngineContract {
    private static final int WALKS = 20;
    private static final int MOST_STEPS = 300;

    /** All that a run shows at one step. */
    private record Seen(Step step, Map<String, Value> variables, Screen screen, List<Object> toHost) {}

    protected StoryEngineContract() {}

    protected abstract StoryEngine engine();

    /** A story with lines, choices, variables and, if the language has them, random numbers. */
    protected abstract Path storyFile();

    /** How a walk starts. Override it for a story whose entry needs arguments. */
    protected Opening opening(long seed) {
        return new Opening(seed, null, List.of(), Map.of(), Map.of());
    }

    /** What the game answers to the story's calls. */
    protected Optional<Value> answer(Host.Request request) {
        return request.hasStandIn() ? Optional.empty() : Optional.of(Value.of(1));
    }

    @Test
    final void replayingTwiceGivesTheSameGame() throws IOException {
        Story story = read();
        for (int seed = 0; seed < WALKS; seed++) {
            List<Seen> played = new Walk(story, seed).toTheEnd();
            assertEquals(played, new Walk(story, seed).toTheEnd(), "a replay differs, with seed " + seed);
            assertEquals(played, new Walk(read(), seed).toTheEnd(), "a replay on the story read anew differs");
        }
    }

    @Test
    final void runsOfOneStoryDoNotAffectEachOther() throws IOException {
        Story story = read();
        var one = new Walk(story, 1);
        var other = new Walk(story, 2);
        while (one.step()) {
            other.step();
        }
        assertEquals(new Walk(read(), 1).toTheEnd(), one.seen);
    }

    @Test
    final void stepsAreWellFormed() throws IOException {
        Story story = read();
        for (int seed = 0; seed < WALKS; seed++) {
            for (Seen seen : new Walk(story, seed).toTheEnd()) {
                if (seen.step() instanceof Step.Line line) {
                    assertTrue(
                            !line.text().isEmpty()
                                    && line.text().equals(line.text().trim()),
                            line + " is not trimmed");
                    assertTrue(story.hasPlace(line.place()), "the story denies the place of " + line);
                } else if (seen.step() instanceof Step.Choice choice) {
                    assertFalse(choice.options().isEmpty(), "a choice has no options");
                    assertTrue(story.hasPlace(choice.place()), "the story denies the place of " + choice);
                }
            }
        }
    }

    @Test
    final void variablesOnceGivenStayAsTheyWere() throws IOException {
        var walk = new Walk(read(), 1);
        while (walk.step()) {
            Map<String, Value> given = walk.run.variables();
            Map<String, Value> copy = Map.copyOf(given);
            walk.step();
            assertEquals(copy, given);
        }
    }

    @Test
    final void snapshotGoesOnAsItsRunDid() throws IOException {
        Story given = read();
        assertEquals(
                given instanceof RestorableStory,
                new Walk(given, 0).run instanceof RestorableRun,
                "a story must be restorable if its runs are, and only then");
        assumeTrue(given instanceof RestorableStory, "The engine takes no snapshots.");
        var story = (RestorableStory) given;
        for (int seed = 0; seed < WALKS; seed++) {
            var walk = new Walk(story, seed);
            var snapshots = new TreeMap<Integer, Snapshot>();
            while (walk.step()) {
                if (walk.seen.get(walk.seen.size() - 1).step() instanceof Step.Choice && snapshots.size() < 5) {
                    ((RestorableRun) walk.run)
                            .snapshot()
                            .ifPresent(snapshot -> snapshots.put(walk.seen.size() - 1, snapshot));
                }
            }
            assertEquals(new Walk(story, seed).toTheEnd(), walk.seen, "taking a snapshot changed the run");
            for (var taken : snapshots.entrySet()) {
                int at = taken.getKey();
                byte[] bytes = taken.getValue().bytes();
                List<Seen> resumed = new Walk(story, seed, at, () -> bytes).toTheEnd();
                assertEquals(walk.seen.get(at).step(), resumed.get(0).step());
                assertEquals(List.of(), resumed.get(0).toHost(), "restoring must be silent");
                assertEquals(walk.seen.subList(at + 1, walk.seen.size()), resumed.subList(1, resumed.size()));
            }
        }
    }

    @Test
    final void storyNamesItsEngineAndHasOneHash() throws IOException {
        assertEquals(engine().name(), read().engine());
        assertTrue(read().hash().matches("[0-9a-f]{64}"), "the hash is not a SHA-256 in hexadecimal");
        assertEquals(read().hash(), read().hash());
    }

    @Test
    final void whatIsNoStoryOrNoEntryIsRefusedInWords(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("noise" + engine().extensions().get(0)), new byte[] {0, -1, '{', 7});
        assertEquals(
                StoryException.Kind.INVALID,
                assertThrows(StoryException.class, () -> engine().read(file)).kind());
        Story story = read();
        var nowhere = new Opening(1, "no_such_entry", List.of(), Map.of(), Map.of());
        assertEquals(
                StoryException.Kind.MISSING_ENTRY,
                assertThrows(StoryException.class, () -> story.start(story.resolve(nowhere), new Recorder()))
                        .kind());
    }

    private Story read() throws IOException {
        return engine().read(storyFile());
    }

    private final class Recorder implements Host {
        final List<Object> heard = new ArrayList<>();

        @Override
        public Optional<Value> call(Request request) {
            heard.add(request);
            return answer(request);
        }

        @Override
        public void emit(Effect effect) {
            heard.add(effect);
        }
    }

    /** A player whose choice depends only on the seed and the number of the step. */
    private final class Walk {
        final List<Seen> seen = new ArrayList<>();
        final Run run;
        private final Recorder host = new Recorder();
        private final long seed;
        private final int first;

        Walk(Story story, long seed) {
            this.seed = seed;
            first = 0;
            run = story.start(story.resolve(opening(seed)), host);
        }

        Walk(RestorableStory story, long seed, int first, Snapshot snapshot) {
            this.seed = seed;
            this.first = first;
            run = story.restore(snapshot, host);
        }

        boolean step() {
            Step last = seen.isEmpty() ? null : seen.get(seen.size() - 1).step();
            int number = first + seen.size();
            if (last instanceof Step.End || number == MOST_STEPS) {
                return false;
            } else if (last instanceof Step.Choice choice) {
                run.choose(new SplittableRandom(seed * MOST_STEPS + number)
                        .nextInt(choice.options().size()));
            } else if (last instanceof Step.Question) {
                run.answer("Zoë");
            }
            Step step = run.advance();
            seen.add(new Seen(step, Map.copyOf(run.variables()), run.screen(), List.copyOf(host.heard)));
            host.heard.clear();
            return true;
        }

        List<Seen> toTheEnd() {
            boolean going = true;
            while (going) {
                going = step();
            }
            return seen;
        }
    }
}
