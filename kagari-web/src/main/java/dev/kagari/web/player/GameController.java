package dev.kagari.web.player;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.web.view.Views;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The game in play, and what the page shows after each change to it. */
final class GameController {
    private static final int STEPS_IN_VIEW = 8;
    private static final int STEPS_IN_A_BACKLOG_PAGE = 200;

    /**
     * The game as it now stands.
     *
     * @param steps the last few, the current one last
     */
    record Turn(
            List<Views.Moment> steps,
            Views.Scene scene,
            @Nullable LoadOutcome arrival) {}

    record Backlog(List<Views.Moment> steps, int length) {}

    record Done() {}

    private final Kagari kagari;
    private final PlayerServer house;
    private final Page page;
    private final PageThumbnails camera;
    private StoryGame game;
    private boolean untouched = true;
    private LoadOutcome.@Nullable Waiting recovering;
    private @Nullable Slot recoveringFrom;

    GameController(Kagari kagari, PlayerServer house, Page page) {
        this.kagari = kagari;
        this.house = house;
        this.page = page;
        camera = new PageThumbnails(page, house.media());
        game = newGame();
    }

    boolean isUntouched() {
        return untouched;
    }

    String lastLine() {
        List<BacklogEntry> all = game.backlog();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).position() instanceof Position.Line line) {
                return line.text();
            }
        }
        return "";
    }

    /** For a page that has just connected, and may have to be told of a recovery again. */
    Turn turn() {
        return turn(recovering);
    }

    Turn move(Function<StoryGame, Position> move) {
        var unused = move.apply(game);
        untouched = false;
        return turn(null);
    }

    /** A decision for which a recovery has waited lets the rest of the save follow. */
    Turn decide(Function<StoryGame, Position> decision) {
        Turn turn = move(decision);
        try {
            return recovering != null ? arrive(LoadOutcome.of(game.resume())) : turn;
        } catch (IllegalStateException stillWaiting) {
            // The player went back first, and has not yet come to the choice in question again.
            return turn;
        }
    }

    Turn restart() {
        StoryGame fresh = newGame();
        game.close();
        game = fresh;
        recovering = null;
        untouched = false;
        return turn();
    }

    Turn load(Slot slot) throws IOException {
        LoadResult result = game.load(slot);
        if (result instanceof LoadResult.Loaded loaded && loaded.mayBeStale()) {
            page.tell(PageCall.NOTICE, LoadResult.Loaded.STALE);
        }
        return arrive(LoadOutcome.of(result, result instanceof LoadResult.Diverged && game.canCarry(slot)));
    }

    Turn recover(Slot slot) throws IOException {
        LoadOutcome arrival = LoadOutcome.of(game.recover(slot));
        recoveringFrom = arrival instanceof LoadOutcome.Waiting ? slot : recoveringFrom;
        return arrive(arrival);
    }

    Turn carry(Slot slot) throws IOException {
        return arrive(LoadOutcome.of(game.carry(slot), false));
    }

    Done save(Slot slot) throws IOException {
        if (recovering != null && slot.equals(recoveringFrom)) {
            throw new IllegalStateException(
                    "That slot holds the choices that are still to follow. Decide first, or save in another slot.");
        }
        game.save(slot);
        return new Done();
    }

    /** Why no version of this story could load a save, if that is so. It changes nothing. */
    Optional<Divergence> mismatchOf(Slot slot) throws IOException {
        return game.load(slot, loaded -> false) instanceof LoadResult.Diverged diverged
                        && (diverged.divergence() instanceof Divergence.OtherStory
                                || diverged.divergence() instanceof Divergence.Unreadable)
                ? Optional.of(diverged.divergence())
                : Optional.empty();
    }

    Done autosave() {
        game.autosaveNow();
        return new Done();
    }

    /** A tab that is out of sight may be closed or discarded at any moment. */
    Done suspend() throws IOException {
        autosave();
        kagari.flush();
        return new Done();
    }

    /** The entries before an index, or with a negative one the last. */
    Backlog backlogBefore(int index) {
        List<BacklogEntry> all = game.backlog();
        int end = index < 0 ? all.size() : Math.min(index, all.size());
        return new Backlog(moments(all, end, STEPS_IN_A_BACKLOG_PAGE), all.size());
    }

    private StoryGame newGame() {
        StoryGame fresh = kagari.start(house.story(), house.serving().start().apply(house.story()));
        fresh.takeThumbnails(() -> camera.take(fresh));
        return fresh;
    }

    private Turn arrive(LoadOutcome arrival) {
        if (!(arrival instanceof LoadOutcome.Refused)) {
            untouched = false;
            recovering = arrival instanceof LoadOutcome.Waiting waiting ? waiting : null;
        }
        return turn(arrival);
    }

    private Turn turn(@Nullable LoadOutcome arrival) {
        List<BacklogEntry> all = game.backlog();
        var steps = new ArrayList<>(moments(all, all.size() - 1, STEPS_IN_VIEW - 1));
        // In the backlog the current line already counts as read.
        steps.add(Views.moment(all.size() - 1, game.position(), null));
        return new Turn(steps, new Views(house.media()).scene(game.screen(), game.position()), arrival);
    }

    private static List<Views.Moment> moments(List<BacklogEntry> all, int end, int most) {
        return IntStream.range(Math.max(0, end - most), end)
                .mapToObj(i -> Views.moment(i, all.get(i).position(), all.get(i).reply()))
                .toList();
    }
}
