package dev.kagari.torture.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What must hold whatever the input was. */
final class Invariants {
    private static final Slot SPARE = Slot.manual(7);
    private static final Pattern JAVA_WORDS = Pattern.compile(
            "\\b(java|com\\.fasterxml|dev\\.kagari)\\.[a-z.]+[A-Z]|Cannot invoke \"|out of bounds for length");

    private Invariants() {}

    static void require(boolean holds, String promise, @Nullable Object found) {
        if (!holds) {
            throw new AssertionError(promise + ", but found " + found);
        }
    }

    static void requireSame(Object expected, Object found, String promise) {
        if (!expected.equals(found)) {
            throw new AssertionError(promise + ": expected " + expected + ", but found " + found);
        }
    }

    /** A refusal that quotes Java is a fault that was caught, not a check that was made. */
    static void requirePlainWords(@Nullable String message, byte[] input) {
        require(message != null && !message.isBlank() && !message.equals("null"), "A refusal says why", message);
        require(
                !JAVA_WORDS.matcher(message).find()
                        || JAVA_WORDS.matcher(new String(input, UTF_8)).find(),
                "A refusal is in plain words",
                message);
    }

    /** Takes up to so many steps, and stops early where the story ends or fails. */
    static void playOn(StoryGame game, int steps) {
        try {
            for (int step = 0; step < steps && !(game.position() instanceof Position.End); step++) {
                if (game.position() instanceof Position.Choice choice) {
                    game.choose(step % choice.options().size());
                } else if (game.position() instanceof Position.Question) {
                    game.answer("Ann");
                } else {
                    game.next();
                }
            }
        } catch (StoryException e) {
            require(e.kind() == StoryException.Kind.RUNTIME, "A story in play fails only at run time", e);
        }
    }

    static void requireSavesAndLoads(StoryGame game) throws IOException {
        String position = shown(game.position());
        Map<String, Value> variables = game.variables();
        game.save(SPARE);
        LoadResult result = game.load(SPARE);
        require(result instanceof LoadResult.Loaded, "A game's own save loads", result);
        requireSame(position, shown(game.position()), "A load returns to the saved step");
        requireSame(variables, game.variables(), "A load restores the variables");
    }

    /** Also walks the history to both its ends, since patches are only applied then. */
    static void requireSavesAndLoads(StateGame game) throws IOException {
        Moment moment = game.moment().orElseThrow();
        game.save(SPARE);
        StateLoad result = game.load(SPARE);
        require(result instanceof StateLoad.Loaded, "A game's own save loads", result);
        requireSame(moment, game.moment().orElseThrow(), "A load restores the moment");
        int undoable = game.undoable();
        for (int i = 0; i < undoable; i++) {
            game.undo();
        }
        for (int i = 0; i < undoable; i++) {
            game.redo();
        }
        requireSame(moment, game.moment().orElseThrow(), "Redo reverses undo");
        while (game.redoable() > 0) {
            game.redo();
        }
    }

    /** Without the read flag, which a load may rightly change. */
    private static String shown(Position position) {
        return position instanceof Position.Line line ? line.speaker() + ": " + line.text() : position.toString();
    }
}
