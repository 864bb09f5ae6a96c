package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Option;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.NestedNames;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.replay.LiveHost;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Numbers;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Plays the old story again and again, steering toward what it has not seen, and makes saves on the way. */
final class StoryExplorer {
    private static final int MOST_STEPS = 100_000;
    private static final int MOST_JUMPS = 8;
    private static final int MOST_REPEATS = 1000;
    private static final int MOST_SAVES_ON_THE_WAY = 20;
    /** After so many steps with nothing new, more playthroughs are not worth their time. */
    private static final int PATIENCE = 300_000;

    private static final OffsetDateTime NO_TIME = OffsetDateTime.parse("2000-01-01T00:00Z");

    /** What is known of an option. */
    private static final class Arm {
        int taken;
        /** How many playthroughs found something new after it. */
        int finds;
    }

    private final Story story;
    private final Start start;
    /** The places that the game jumps to, once the story has come to an end. */
    private final List<String> entered;

    private final List<String> reusedNames;
    private final SplittableRandom random;
    private final Map<String, Arm> arms = new HashMap<>();
    private final Set<String> lines = new HashSet<>();
    private final Map<String, CheckReport.OldFault> faults = new TreeMap<>();
    private int playthroughs;
    private int stepsSinceNews;
    private int jumps;

    StoryExplorer(Story story, Start start, List<String> entered, List<String> reusedNames) {
        this.entered = entered;
        this.story = story;
        this.start = start;
        this.reusedNames = reusedNames;
        random = new SplittableRandom(start.seed());
    }

    boolean isWorthGoingOn() {
        return stepsSinceNews < PATIENCE;
    }

    /** Makes one playthrough. Its last save covers its whole path, and the others stand on what it saw first. */
    List<SaveUnderTest> explore() {
        playthroughs++;
        long seed = random.nextLong();
        Playthrough play = Playthrough.begin(story, start, seed, new LiveHost(start.functions()));
        var saves = new ArrayList<SaveUnderTest>();
        var path = new ArrayList<Arm>();
        var visited = new HashSet<String>();
        int credited = 0;
        int news = 0;
        int jumpsLeft = Math.min(MOST_JUMPS, 2 * entered.size());
        Supplier<Playthrough> lastGood = null;
        try {
            for (int repeats = 0; repeats < MOST_REPEATS && play.index() < MOST_STEPS; ) {
                play.advance();
                Step step = play.step();
                if (lastGood == null || !(step instanceof Step.Line)) {
                    lastGood = play.mark();
                }
                String key = keyOf(step);
                repeats += visited.add(key) ? 0 : 1;
                stepsSinceNews++;
                if (isNew(step, key)) {
                    stepsSinceNews = 0;
                    path.subList(credited, path.size()).forEach(arm -> arm.finds++);
                    credited = path.size();
                    keep(saves, news++, () -> save(play, seed));
                }
                if (step instanceof Step.End) {
                    if (jumpsLeft-- == 0) {
                        break;
                    }
                    play.give(nextJump());
                } else if (step instanceof Step.Choice choice) {
                    int option = steer(choice);
                    path.add(arm(choice, option));
                    arm(choice, option).taken++;
                    play.give(Input.Selection.of(choice, option));
                } else if (step instanceof Step.Question) {
                    play.give(new Input.Answer("Tester"));
                }
            }
        } catch (StoryException e) {
            if (lastGood == null) {
                throw e;
            }
            noteFault(e, play);
            // The lines on the way into a dead end are no place for a save that the patch must honour.
            Playthrough before = lastGood.get();
            saves.removeIf(save -> save.save().envelope().steps() > before.index());
            saves.add(save(before, seed));
            return saves;
        }
        Playthrough last = play.step() instanceof Step.Choice || play.step() instanceof Step.Question
                ? requireNonNull(lastGood).get()
                : play;
        saves.removeIf(save -> save.save().envelope().steps() > last.index());
        saves.add(save(last, seed));
        return saves;
    }

    /** To each place in turn, and then by lot. What the game would pass there is not known, so each argument is 0. */
    private Input nextJump() {
        String place = entered.get(jumps < entered.size() ? jumps++ : random.nextInt(entered.size()));
        int parameters = StoryFeatures.outlineOf(story)
                .entries()
                .getOrDefault(place, List.of())
                .size();
        return new Input.HostCommand(new Command.Jump(place, Collections.nCopies(parameters, Value.of(0))));
    }

    CheckReport.Coverage coverage() {
        List<Outline.Arm> all = StoryFeatures.outlineOf(story).options();
        List<String> missed = all.stream()
                .filter(arm -> arms.getOrDefault(armKey(arm.place(), arm.id()), new Arm()).taken == 0)
                .map(arm ->
                        (arm.place().isEmpty() ? "" : arm.place() + ": ") + requireNonNullElse(arm.text(), arm.id()))
                .collect(toImmutableList());
        int taken = (int) arms.values().stream().filter(arm -> arm.taken > 0).count();
        return new CheckReport.Coverage(playthroughs, all.isEmpty() ? taken : all.size(), missed, lines.size());
    }

    List<CheckReport.OldFault> faults() {
        return List.copyOf(faults.values());
    }

    /** An untried option if there is one. Otherwise by lot, weighted toward the rare and those that have led to news. */
    private int steer(Step.Choice choice) {
        double[] upTo = new double[choice.options().size()];
        double total = 0;
        for (int i = 0; i < upTo.length; i++) {
            Arm arm = arm(choice, i);
            total += arm.taken == 0 ? 1e6 : (1.0 + arm.finds) / (1 + arm.taken);
            upTo[i] = total;
        }
        double lot = random.nextDouble(total);
        return (int) Arrays.stream(upTo).filter(limit -> limit <= lot).count();
    }

    private boolean isNew(Step step, String key) {
        if (step instanceof Step.Choice choice) {
            int known = arms.size();
            IntStream.range(0, choice.options().size()).forEach(option -> arm(choice, option));
            return arms.size() > known;
        }
        return step instanceof Step.Line && lines.add(key);
    }

    /** Each find has the same chance to be among the saves kept. */
    private void keep(List<SaveUnderTest> saves, int findsBefore, Supplier<SaveUnderTest> save) {
        if (findsBefore < MOST_SAVES_ON_THE_WAY) {
            saves.add(save.get());
        } else if (random.nextInt(findsBefore + 1) < MOST_SAVES_ON_THE_WAY) {
            saves.set(random.nextInt(MOST_SAVES_ON_THE_WAY), save.get());
        }
    }

    private Arm arm(Step.Choice choice, int option) {
        Option offered = choice.options().get(option);
        return arms.computeIfAbsent(armKey(choice.place(), offered.id()), key -> new Arm());
    }

    /** A menu may gather options from several places, so only an ID that is a bare word needs its place. */
    private static String armKey(String place, String id) {
        return NestedNames.hasPlace(id) ? id : place + " " + id;
    }

    private void noteFault(StoryException failure, Playthrough spoilt) {
        List<String> way = List.copyOf(new TreeMap<>(spoilt.replies()).values());
        faults.merge(
                failure.getMessage(),
                new CheckReport.OldFault(failure.getMessage(), 1, way),
                (known, found) -> new CheckReport.OldFault(
                        known.message(),
                        known.playthroughs() + 1,
                        way.size() < known.selections().size() ? way : known.selections()));
    }

    private SaveUnderTest save(Playthrough play, long seed) {
        var info = new SlotInfo(
                NO_TIME,
                play.caption().speaker(),
                play.caption().text(),
                null,
                "",
                requireNonNullElse(start.storyId(), story.name()));
        var envelope = new Envelope(
                Lineage.begin(seed, seed + play.index()), info, play.decisions(), play.index() + 1, 0, null);
        return new SaveUnderTest(
                String.format(Locale.ROOT, "playthrough %04d, step %d", playthroughs, play.index()),
                new FullSave(
                        envelope, new SaveBody.Replay(play.record(start.storyId()), false, null, reusedNames, null)));
    }

    /** A line that only counts something up is one line. */
    private static String keyOf(Step step) {
        if (step instanceof Step.Line line) {
            return line.place() + " " + Numbers.masked(line.text());
        }
        return step instanceof Step.Choice choice
                ? choice.place() + " " + choice.options().get(0).id()
                : step.toString();
    }
}
