package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.AppliedMigrations;
import dev.kagari.core.replay.DivergencePoint;
import dev.kagari.core.replay.MigrationValidator;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a check: one thread finds or makes saves, and one for each core tries them. */
public final class PatchChecker {
    private final PatchCheck check;
    private final Function<Path, Story> reader;
    private final Codecs codecs;
    private final Migrations migrations;
    private final boolean carries;
    private final Story story;
    private final CheckResults tally = new CheckResults();
    private final int cores = Runtime.getRuntime().availableProcessors();
    // A copy for each thread, since an engine may let only one run into a story at a time.
    private final Queue<Story> idleStories = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final List<String> notes = new ArrayList<>();

    /** {@code carries} is whether the wiring lets a load carry a save. */
    public PatchChecker(PatchCheck check, Function<Path, Story> reader, Codecs codecs, boolean carries) {
        if ((check.oldStory() == null) == (check.saves() == null)) {
            throw new IllegalArgumentException(
                    "A check needs either an old story to explore or a folder of saves, and not both.");
        }
        this.check = check;
        this.reader = reader;
        this.codecs = codecs;
        migrations = check.start().migrations();
        this.carries = carries;
        story = reader.apply(check.newStory());
        idleStories.add(story);
    }

    public CheckReport run() throws IOException {
        MigrationValidator.validate(story, check.start().withMigrations(migrations));
        StoryExplorer explorer = check.oldStory() == null ? null : explorerOf(reader.apply(check.oldStory()));
        var finished = new CompletableFuture<Boolean>();
        // When the queue is full the finder tries a save itself, which keeps memory bounded.
        var threads =
                new ThreadPoolExecutor(
                        Math.max(1, cores - 1),
                        Math.max(1, cores - 1),
                        0,
                        TimeUnit.SECONDS,
                        new ArrayBlockingQueue<>(8 * cores),
                        new ThreadPoolExecutor.CallerRunsPolicy()) {
                    @Override
                    protected void terminated() {
                        finished.complete(true);
                    }
                };
        SaveFolder folder = check.saves() == null ? null : new SaveFolder(check.saves(), codecs);
        try {
            if (explorer != null) {
                explore(explorer, threads);
            } else {
                tryAll(requireNonNull(folder), threads);
            }
        } finally {
            threads.shutdown();
            finished.join();
        }
        Throwable failed = failure.get();
        if (failed != null) {
            TaskRunner.join(TaskRunner.failed(failed));
        }
        return report(explorer, folder);
    }

    private StoryExplorer explorerOf(Story old) {
        new MigrationValidator(migrations, story).namesUnknownTo(old).ifPresent(notes::add);
        Start start = check.start();
        if (!check.typedArguments().isEmpty()) {
            start = start.at(
                    start.entry(),
                    check.typedArguments().stream().map(old::parseArgument).toArray(Value[]::new));
        }
        List<String> entered = start.entry() != null || !(old instanceof OutlinedStory outlined)
                ? List.of()
                : outlined.placesEnteredByTheGame().stream()
                        .filter(place -> !migrations.unchecked().contains(place))
                        .collect(toImmutableList());
        if (!entered.isEmpty()) {
            notes.add(String.format(
                    "Nothing in the old story leads to %s%s, so the check jumped there, as the game would. List under \"unchecked\" any that the game never enters.",
                    String.join(", ", entered.subList(0, Math.min(5, entered.size()))),
                    entered.size() > 5 ? " and " + (entered.size() - 5) + " more" : ""));
        }
        return new StoryExplorer(old, start, entered, AppliedMigrations.reusedNames(migrations, old));
    }

    private void explore(StoryExplorer explorer, Executor threads) {
        for (int done = 0; done < check.playthroughs() && explorer.isWorthGoingOn() && failure.get() == null; done++) {
            check.progress().reached(done, check.playthroughs());
            explorer.explore().forEach(tested -> threads.execute(guarded(() -> tryOne(tested))));
        }
        check.progress().reached(check.playthroughs(), check.playthroughs());
    }

    private void tryAll(SaveFolder folder, Executor threads) throws IOException {
        List<String> names = folder.names();
        for (int done = 0; done < names.size() && failure.get() == null; done++) {
            check.progress().reached(done, names.size());
            String name = names.get(done);
            threads.execute(guarded(() -> {
                try {
                    folder.read(name).ifPresent(this::tryOne);
                } catch (UnreadableException e) {
                    tally.unreadable(name, e.problem(), Advice.on(e.problem(), null, null, story));
                }
            }));
        }
        check.progress().reached(names.size(), names.size());
    }

    private void tryOne(SaveUnderTest tested) {
        Story own = requireNonNullElseGet(idleStories.poll(), () -> reader.apply(check.newStory()));
        StoryLoader loader = tested.loader(own, check.start());
        StoryLoader.Outcome outcome = carries ? loader.load(false) : loader.replay(false);
        StoryLoader.Diverged stopped =
                outcome instanceof StoryLoader.Arrived arrived ? arrived.stopped() : (StoryLoader.Diverged) outcome;
        if (outcome instanceof StoryLoader.Arrived arrived) {
            tally.arrived(tested, arrived, loader.movedPlaces());
        }
        if (stopped != null) {
            DivergencePoint at = stopped.at().get().orElse(null);
            tally.stopped(
                    tested,
                    RootCause.of(stopped.divergence(), at, tested.trace(), story),
                    stopped.divergence(),
                    Advice.on(stopped.divergence(), at, tested.trace(), story),
                    ChoiceGraph.nearest(tested.trace(), RootCause.segmentToBlame(stopped.divergence(), at)),
                    outcome instanceof StoryLoader.Arrived);
        }
        idleStories.add(own);
    }

    private Runnable guarded(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
    }

    private CheckReport report(@Nullable StoryExplorer explorer, @Nullable SaveFolder folder) throws IOException {
        Migrations draft = new MigrationDrafter(story, check.start(), tally.choices(), notes::add)
                .draft(migrations, tally.sample(), tally.moved());
        for (String place : new MigrationValidator(draft, story).unknownPlacesOfRemoved()) {
            draft = draft.leaveUnchecked(place);
        }
        if (tally.notDeterministic() > 0) {
            notes.add(String.format(
                    "%s saves of this very story did not replay to what they hold, so the story is not deterministic or they were edited.",
                    tally.notDeterministic()));
        }
        if (folder != null && folder.passedOver() > 0) {
            notes.add("Passed over, as no story's save: " + folder.passedOver() + " of the files.");
        }
        CheckReport report = tally.report(
                codecs,
                check.acceptsCarried(),
                explorer == null ? List.of() : explorer.faults(),
                explorer == null ? null : explorer.coverage(),
                draft.equals(migrations) ? null : MigrationsYaml.of(draft, migrations),
                List.copyOf(notes));
        if (report.saves() == 0) {
            // A check of nothing must not pass.
            throw new IllegalArgumentException(
                    check.saves() + " holds no save of a story. Export them first if they are in a database.");
        }
        CheckReport.Coverage coverage = report.coverage();
        if (coverage != null
                && coverage.options() > 0
                && coverage.missed().size() == coverage.options()
                && report.oldFaults().isEmpty()) {
            throw new IllegalArgumentException(
                    check.oldStory()
                            + ": play never came to any of its options, so nothing was checked. Name the entry at which the game starts it, or check real saves.");
        }
        return report;
    }
}
