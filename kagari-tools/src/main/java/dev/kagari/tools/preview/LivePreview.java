package dev.kagari.tools.preview;

import dev.kagari.api.Divergence;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.preview.Preview;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.format.Frame;
import dev.kagari.core.game.Positions;
import dev.kagari.core.replay.AppliedMigrations;
import dev.kagari.core.replay.PlayerInputs;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PendingRecovery;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Treats each edit as a patch, and the author's place as a save that is loaded on it. */
final class LivePreview implements Preview {
    private static final int MOST_UNDONE_EDITS = 16;
    private static final Status UNEDITED = new InPlace(List.of(), List.of());

    private final RenderCache screens = new RenderCache();
    /** Since the author last moved, newest first. A version on which the path diverged leaves none. */
    private final Deque<Anchor> anchors = new ArrayDeque<>();

    private PreviewStory previewStory;
    private Playthrough play;
    private Status status = UNEDITED;
    private @Nullable PendingRecovery recovering;

    LivePreview(Story story, Start start) {
        previewStory = new PreviewStory(story, start);
        play = previewStory.begin(start.seed());
    }

    @Override
    public Status update(Story edited) {
        return update(edited, previewStory.start().migrations());
    }

    @Override
    public Status update(Story edited, Migrations migrations) {
        if (isOnTheAuthorsStep()) {
            anchors.addFirst(here());
            if (anchors.size() > MOST_UNDONE_EDITS) {
                anchors.removeLast();
            }
        }
        Anchor anchor = anchors.stream()
                .filter(undone -> undone.recording().scriptHash().equals(edited.hash()))
                .findFirst()
                .orElseGet(anchors::getFirst);
        var next = new PreviewStory(edited, previewStory.start().withMigrations(migrations));
        show(next, anchor.replayOn(next));
        return status;
    }

    @Override
    public byte[] bookmark() {
        return (isOnTheAuthorsStep() ? here() : anchors.getFirst()).toBytes();
    }

    @Override
    public Status returnTo(byte[] bookmark) {
        Anchor.fromBytes(bookmark).ifPresent(anchor -> {
            StoryLoader.Outcome outcome = anchor.replayOn(previewStory);
            if (!(outcome instanceof StoryLoader.Diverged diverged
                    && diverged.divergence() instanceof Divergence.OtherStory)) {
                anchors.clear();
                anchors.add(anchor);
                show(previewStory, outcome);
            }
        });
        return status;
    }

    @Override
    public Status status() {
        return status;
    }

    @Override
    public Story story() {
        return previewStory.story();
    }

    @Override
    public long seed() {
        return play.seed();
    }

    @Override
    public List<Frame> frames(int most) {
        int first = Math.max(0, play.index() + 1 - Math.max(1, most));
        Map<Integer, String> replies = play.repliesFrom(first);
        var frames = new ArrayList<Frame>();
        play.revisit(
                first,
                there -> frames.add(new Frame(
                        there.index(),
                        Positions.of(there.step(), line -> false),
                        replies.get(there.index()),
                        there.screen(screens))));
        return frames;
    }

    @Override
    public long rendersRun() {
        return screens.drawn();
    }

    @Override
    public Map<String, Value> variables() {
        return Collections.unmodifiableMap(new TreeMap<>(play.variables()));
    }

    @Override
    public List<Integer> sites() {
        return play.sites();
    }

    @Override
    public void next() {
        PlayerInputs.requireLine(play.step());
        advance(null);
        lookedAround();
    }

    @Override
    public void choose(int option) {
        decide(PlayerInputs.selection(play.step(), option));
    }

    @Override
    public void answer(String text) {
        decide(PlayerInputs.answer(play.step(), text));
    }

    @Override
    public void rewind(int index) {
        if (index < 0 || index > play.index()) {
            throw new IllegalArgumentException(
                    String.format("The path has no step %s. Use 0 to %s.", index, play.index()));
        }
        play = previewStory.live(play.rewoundTo(index));
        lookedAround();
    }

    @Override
    public boolean jumpTo(int site, Duration patience) {
        if (site < 0 || site >= StoryFeatures.sitesOf(story()).size()) {
            throw new IllegalArgumentException("The story has no site " + site + ". Use an index of its sites.");
        }
        Optional<Playthrough> found = new PathSearch(previewStory, site, patience).findFrom(play);
        found.ifPresent(this::goTo);
        return found.isPresent();
    }

    /** Not if an edit has taken steps away and the replay had to guess, since the author may be about to type them again. */
    private boolean isOnTheAuthorsStep() {
        return anchors.isEmpty()
                || (status instanceof InPlace landing
                        && (landing.inferences().isEmpty()
                                || StoryFeatures.sitesOf(story()).size()
                                        >= anchors.getFirst().sites()));
    }

    private Anchor here() {
        return new Anchor(
                play.recordTraceOnly(),
                AppliedMigrations.reusedNames(previewStory.start().migrations(), story()),
                StoryFeatures.sitesOf(story()).size());
    }

    private void show(PreviewStory next, StoryLoader.Outcome outcome) {
        if (!land(next, outcome)) {
            beginAgain(next, ((StoryLoader.Diverged) outcome).divergence());
        }
    }

    /** Returns false, having changed nothing, if the replay left no step to show. */
    private boolean land(PreviewStory next, StoryLoader.Outcome outcome) {
        if (outcome instanceof StoryLoader.Arrived arrived) {
            show(next, arrived.play(), new InPlace(arrived.inferences(), arrived.changed()), null);
            return true;
        }
        var diverged = (StoryLoader.Diverged) outcome;
        Optional<StoryLoader.Halted> halted = diverged.halt().get();
        halted.ifPresent(at -> show(next, at.play(), new Diverged(diverged.divergence()), at.rest()));
        return halted.isPresent();
    }

    private void beginAgain(PreviewStory next, Divergence why) {
        try {
            show(next, next.begin(seed()), new Diverged(why), null);
        } catch (StoryException e) {
            status = new Stale(why);
        }
    }

    private void show(PreviewStory next, Playthrough there, Status now, @Nullable PendingRecovery rest) {
        previewStory = next;
        play = next.live(there);
        status = now;
        recovering = rest;
    }

    private void decide(Input input) {
        // A decision at an earlier choice begins another path.
        PendingRecovery rest = recovering != null && recovering.decidedAt() == play.decisions() ? recovering : null;
        advance(input);
        moved();
        if (rest != null) {
            land(
                    previewStory,
                    new StoryLoader(rest.saved(), rest.reusedNames(), story(), previewStory.start())
                            .resume(play, rest));
        }
    }

    private void advance(@Nullable Input first) {
        Supplier<Playthrough> before = play.mark();
        try {
            if (first != null) {
                play.give(first);
            }
            play.advance();
        } catch (StoryException | IllegalArgumentException e) {
            play = previewStory.live(before.get());
            throw e;
        }
    }

    private void goTo(Playthrough there) {
        play = previewStory.live(there);
        moved();
    }

    /** Reading back and forth along a broken path does not give up the place beyond the break. */
    private void lookedAround() {
        if (!(status instanceof Diverged)) {
            moved();
        }
    }

    private void moved() {
        anchors.clear();
        recovering = null;
        status = status instanceof Stale ? status : UNEDITED;
    }
}
