package dev.kagari.tools.preview;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Step;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.trace.Input;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a trace to a site. It plays on from menus at which it once met something new, so a step behind several
 * conditions is reached one condition at a time. When no new menu turns up for long, it begins afresh on another seed.
 */
final class PathSearch {
    private static final int TRIES_WITHOUT_A_NEW_MENU = 200;
    private static final int MOST_STEPS_WITHOUT_NEWS = 20_000;
    private static final int MOST_MENUS_WITHOUT_NEWS = 100;
    private static final int MOST_UNTRIED = 50_000;
    private static final List<String> PLAIN_ANSWERS = List.of("Tester", "");

    /** Where to play from, and the input to begin with if that is known. */
    private record Attempt(
            Supplier<Playthrough> from, @Nullable Input first) {}

    private record Decision(List<Integer> menu, Input input) {}

    private final PreviewStory previewStory;
    private final List<Site> sites;
    private final int wanted;
    private final long began = System.nanoTime();
    private final Duration patience;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<Decision, Integer> timesTaken = new HashMap<>();
    private final Deque<Attempt> untried = new ArrayDeque<>();
    private SearchFrontier resumePoints = new SearchFrontier(random);

    PathSearch(PreviewStory previewStory, int wanted, Duration patience) {
        this.previewStory = previewStory;
        this.wanted = wanted;
        this.patience = patience;
        sites = StoryFeatures.sitesOf(previewStory.story());
    }

    Optional<Playthrough> findFrom(Playthrough current) {
        var visits = new ArrayList<Integer>();
        current.revisit(0, there -> {
            if (there.sites().contains(wanted)) {
                visits.add(there.index());
            }
        });
        if (!visits.isEmpty()) {
            return Optional.of(current.rewoundTo(visits.get(visits.size() - 1)));
        }
        Optional<Playthrough> found = playFrom(new Attempt(current.mark(), null));
        for (int round = 1; found.isEmpty() && hasTime(); round++) {
            // Mostly short rounds and now and then a long one, since either luck or depth may be what is missing.
            found = search(round == 1 ? current.seed() : round, TRIES_WITHOUT_A_NEW_MENU * Integer.lowestOneBit(round));
        }
        return found;
    }

    private Optional<Playthrough> search(long seed, int tries) {
        resumePoints = new SearchFrontier(random);
        untried.clear();
        for (int idle = 0; idle < tries && hasTime(); idle++) {
            int menus = resumePoints.menus();
            Optional<Playthrough> found = playFrom(nextAttempt(seed));
            if (found.isPresent()) {
                return found;
            }
            idle = resumePoints.menus() > menus ? 0 : idle;
        }
        return Optional.empty();
    }

    private Attempt nextAttempt(long seed) {
        int lot = random.nextInt(4);
        if (lot == 0 || resumePoints.menus() == 0) {
            return new Attempt(() -> previewStory.begin(seed), null);
        }
        return lot == 1 || untried.isEmpty() ? new Attempt(resumePoints.pick(), null) : untried.removeFirst();
    }

    private Optional<Playthrough> playFrom(Attempt attempt) {
        try {
            Playthrough play = previewStory.live(attempt.from().get());
            if (attempt.first() != null) {
                play.give(attempt.first());
                play.advance();
            }
            int lastNews = play.index();
            int menus = 0;
            while (!play.sites().contains(wanted)) {
                if (play.step() instanceof Step.End
                        || menus > MOST_MENUS_WITHOUT_NEWS
                        || play.index() - lastNews > MOST_STEPS_WITHOUT_NEWS
                        || !hasTime()) {
                    return Optional.empty();
                }
                if (!(play.step() instanceof Step.Line)) {
                    boolean isNew = decide(play);
                    menus = isNew ? 0 : menus + 1;
                    lastNews = isNew ? play.index() : lastNews;
                }
                play.advance();
            }
            return Optional.of(play);
        } catch (StoryException deadEnd) {
            return Optional.empty();
        }
    }

    /** Of two inputs drawn by lot, gives the one that has been rarer here. Returns whether anything here was new. */
    private boolean decide(Playthrough play) {
        List<Input> inputs = inputsAt(play);
        List<Integer> menu = play.sites();
        var one = new Decision(menu, inputs.get(random.nextInt(inputs.size())));
        var other = new Decision(menu, inputs.get(random.nextInt(inputs.size())));
        Decision taken = timesTaken.getOrDefault(one, 0) <= timesTaken.getOrDefault(other, 0) ? one : other;
        timesTaken.merge(taken, 1, Integer::sum);
        Optional<Supplier<Playthrough>> resumePoint = resumePoints.offer(play);
        if (resumePoint.isPresent() && untried.size() < MOST_UNTRIED) {
            inputs.stream()
                    .filter(input -> !input.equals(taken.input()))
                    .forEach(input -> untried.add(new Attempt(resumePoint.get(), input)));
        }
        play.give(taken.input());
        return resumePoint.isPresent();
    }

    private List<Input> inputsAt(Playthrough play) {
        if (play.step() instanceof Step.Choice choice) {
            return IntStream.range(0, choice.options().size())
                    .<Input>mapToObj(option -> Input.Selection.of(choice, option))
                    .collect(toImmutableList());
        }
        Stream<String> special = play.sites().stream().flatMap(site -> sites.get(site).answers().stream());
        return Stream.concat(PLAIN_ANSWERS.stream(), special)
                .<Input>map(Input.Answer::new)
                .collect(toImmutableList());
    }

    private boolean hasTime() {
        return Duration.ofNanos(System.nanoTime() - began).compareTo(patience) < 0;
    }
}
