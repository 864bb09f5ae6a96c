package dev.kagari.core;

import dev.kagari.api.Kagari;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.game.Engines;
import dev.kagari.core.game.OpenKagari;
import dev.kagari.core.store.Autosaves;
import dev.kagari.core.store.ManualSlots;
import dev.kagari.core.store.MetaStore;
import dev.kagari.core.store.Namespace;
import dev.kagari.core.store.SaveStore;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Launches of a game on one store, with a fixed clock and background work that runs only when a test says so. */
class Rig {
    static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-04T05:06:07Z"), ZoneOffset.ofHours(9));

    final FaultyBackend backend = new FaultyBackend();
    final List<Warning> warnings = new ArrayList<>();

    private final Deque<Runnable> background = new ArrayDeque<>();
    private final List<Kagari> launches = new ArrayList<>();

    Kagari launch() {
        Namespace namespace = Namespace.of(null, null);
        var encoder = new SaveEncoder();
        var autosaves = new Autosaves(backend, namespace, 3, encoder);
        var store = new SaveStore(
                new ManualSlots(backend, namespace, 8, autosaves, warnings::add),
                autosaves,
                new MetaStore(backend, namespace, warnings::add),
                encoder,
                background::add,
                warnings::add);
        launches.add(OpenKagari.open(new Engines(List.of()), store, CLOCK, warnings::add, backend));
        return launches.get(launches.size() - 1);
    }

    void runBackground() {
        while (!background.isEmpty()) {
            background.remove().run();
        }
    }

    @AfterEach
    void closeAll() throws IOException {
        backend.full = false;
        backend.unreachable = false;
        backend.losingReplies = false;
        for (Kagari kagari : launches) {
            kagari.close();
        }
    }

    /** Plays moves: a dot leaves a line, a digit takes an option, and a letter answers a question. */
    StoryGame play(StoryGame game, String moves) {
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

    static String show(Position position) {
        if (position instanceof Position.Line line) {
            return line.text();
        } else if (position instanceof Position.Choice choice) {
            return choice.options().stream().map(Option::text).toList().toString();
        }
        return position instanceof Position.Question ? "<question>" : "<end>";
    }

    /** The position, variables and backlog, for comparing. */
    static List<Object> view(StoryGame game) {
        return List.of(
                show(game.position()),
                game.variables(),
                game.backlog().stream()
                        .map(entry -> show(entry.position()) + entry.reply())
                        .toList());
    }

    /** Each slot in use as "name: last line". */
    static List<String> slots(Kagari kagari) throws IOException {
        return kagari.slots().stream()
                .map(entry -> entry.slot() + ": "
                        + (entry instanceof SlotEntry.Saved saved
                                ? saved.info().text()
                                : ((SlotEntry.Unreadable) entry).problem().reason()))
                .toList();
    }
}
