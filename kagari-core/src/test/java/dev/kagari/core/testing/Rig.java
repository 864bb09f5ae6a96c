package dev.kagari.core.testing;

import dev.kagari.api.Kagari;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.StoryGame;
import dev.kagari.api.storage.Key;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Recording;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Launches of a game on one store, with a fixed clock and background work that runs only when a test says so. */
public class Rig extends Stores {
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-04T05:06:07Z"), ZoneOffset.ofHours(9));

    public Kagari launch() {
        return launch(builder(NOVEL).clock(CLOCK));
    }

    /** Its loads never carry, so that they show what replay does. */
    public Kagari launchWithoutCarrying() {
        return launch(builder(NOVEL.carries(false)).clock(CLOCK));
    }

    public void runBackground() {
        background.runAll();
    }

    public List<String> paths(String containing) {
        return keys(backend, containing).stream().map(Key::path).toList();
    }

    public Map<String, byte[]> files() throws IOException {
        return files(backend);
    }

    public byte[] bytes(String path) throws IOException {
        return files().get(path);
    }

    public void put(String path, byte[] bytes) throws IOException {
        backend.write(new Key(path), bytes);
    }

    public boolean holds(byte[] bytes) throws IOException {
        return files().values().stream().anyMatch(file -> Arrays.equals(file, bytes));
    }

    public static Recording recording(FullSave save) {
        return ((SaveBody.Replay) save.body()).recording();
    }

    /** Plays moves: a dot leaves a line, a digit takes an option, and a letter answers a question. */
    public StoryGame play(StoryGame game, String moves) {
        for (int i = 0; i < moves.length(); i++) {
            char move = moves.charAt(i);
            if (move == '.') {
                game.next();
            } else if (Character.isDigit(move)) {
                game.choose(move - '0');
            } else {
                game.answer(String.valueOf(move));
            }
            runBackground();
        }
        return game;
    }

    public static String show(Position position) {
        if (position instanceof Position.Line line) {
            return line.text();
        } else if (position instanceof Position.Choice choice) {
            return choice.options().stream().map(Option::text).toList().toString();
        }
        return position instanceof Position.Question ? "<question>" : "<end>";
    }

    /** The position, variables and backlog, for comparing. */
    public static List<Object> view(StoryGame game) {
        return List.of(
                show(game.position()),
                game.variables(),
                game.backlog().stream()
                        .map(entry -> show(entry.position()) + entry.reply())
                        .toList());
    }
}
