package dev.kagari.cli.terminal;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Recovery;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the terminal player does about a save that no longer fits: it offers to recover it or to carry it. */
final class RecoveryDialog {
    private static final String REPLAY =
            "Replay as far as it fits, decide what is new, and then go on with my old choices.";

    private final PlaySession session;
    private final Console console;
    /** The game that waits for a decision, after which the rest of its save follows. */
    private @Nullable StoryGame waiting;

    RecoveryDialog(PlaySession session, Console console) {
        this.session = session;
        this.console = console;
    }

    /** Returns whether the game has changed. */
    boolean load(Slot slot, boolean offerHelp) throws IOException {
        LoadResult result = session.game().load(slot);
        if (!(result instanceof LoadResult.Diverged diverged)) {
            boolean hasLoaded = tell(result);
            if (offerHelp
                    && result instanceof LoadResult.Loaded loaded
                    && loaded.stopped() != null
                    && !(loaded.stopped() instanceof Divergence.InDoubt)) {
                offerReplay(slot, loaded.stopped());
            }
            return hasLoaded;
        }
        Divergence why = diverged.divergence();
        console.print(Console.NOTICE, why.forPlayer() + " The save itself is untouched.");
        if (!offerHelp
                || why instanceof Divergence.Unreadable
                || why instanceof Divergence.EmptySlot
                || why instanceof Divergence.OtherStory) {
            return false;
        }
        var keys = new ArrayList<>(List.of("r", Console.ENTER, Console.ESCAPE));
        console.print(Console.OPTION, "  r  ", REPLAY);
        if (session.game().canCarry(slot)) {
            keys.add("c");
            console.print(
                    Console.OPTION,
                    "  c  ",
                    "Carry on from where I was. I may miss what is new, and the story may not quite add up.");
        }
        return switch (console.pick("a key, or Enter: not now", keys)) {
            case "r" -> tell(session.game().recover(slot));
            case "c" -> tell(session.game().carry(slot));
            default -> false;
        };
    }

    private void offerReplay(Slot slot, Divergence why) throws IOException {
        console.print(Console.NOTICE, why.forPlayer() + " You are where you saved, and may have missed what is new.");
        console.print(Console.OPTION, "  r  ", REPLAY);
        if (console.pick("r, or Enter: play on from here", List.of("r", Console.ENTER, Console.ESCAPE))
                .equals("r")) {
            tell(session.game().recover(slot));
        }
    }

    /** Call this after each of the player's decisions. */
    void goOn() {
        if (session.game().equals(waiting)) {
            waiting = null;
            tell(session.game().resume());
            console.blankLine();
        }
    }

    private boolean tell(Recovery recovery) {
        if (recovery instanceof Recovery.Arrived arrived) {
            console.print(Console.NOTICE, "You are back where you saved.");
            return tell(arrived.loaded());
        } else if (recovery instanceof Recovery.Waiting stopped) {
            waiting = session.game();
            console.print(
                    Console.NOTICE,
                    "Here the story differs from your save. Decide, and your %s will follow as far as they fit."
                            .formatted(
                                    stopped.remaining() > 0
                                            ? TerminalText.count(stopped.remaining(), "later choice")
                                            : "last steps"));
            showLinesBefore();
            return true;
        }
        console.print(
                Console.NOTICE,
                "It cannot go on. " + ((Recovery.Failed) recovery).divergence().forPlayer());
        return false;
    }

    private boolean tell(LoadResult result) {
        if (result instanceof LoadResult.Diverged diverged) {
            console.print(Console.NOTICE, diverged.divergence().forPlayer());
        } else if (result instanceof LoadResult.Loaded loaded) {
            waiting = loaded.remaining().isPresent() ? session.game() : null;
            console.print(
                    Console.NOTICE,
                    loaded.inferences().isEmpty() ? "Loaded." : "Loaded. The story has changed since this save:");
            loaded.inferences().forEach(inference -> console.print(Console.NOTICE, "- ", inference));
            if (loaded.mayBeStale()) {
                console.print(Console.NOTICE, LoadResult.Loaded.STALE);
            }
            if (!loaded.changed().isEmpty()) {
                console.print(Console.NOTICE, "The update has changed: " + String.join(", ", loaded.changed()) + ".");
            }
        }
        return result instanceof LoadResult.Loaded;
    }

    /** Nobody can decide without knowing what is asked. */
    private void showLinesBefore() {
        List<BacklogEntry> backlog = session.game().backlog();
        console.blankLine();
        for (BacklogEntry entry : backlog.subList(Math.max(0, backlog.size() - 4), backlog.size() - 1)) {
            if (entry.position() instanceof Position.Line line) {
                console.print(Console.PLAIN, TerminalText.spoken(line.speaker(), line.text()));
            }
        }
    }
}
