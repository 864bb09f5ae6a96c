package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Players;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.story.Story;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.postgres.server.PostgresServer;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** A database of players who are each halfway through the story, with a manual save, three autosaves and meta. */
final class Population implements Closeable {
    static final int SLOTS_IN_USE = 4;

    private static final Slot SLOT = Slot.manual(0);

    private final PostgresServer server;
    private final String database;
    private final RandomPlaythrough walk;
    private final int size;
    private final Players players;
    private final Story story;
    private final AtomicInteger visits = new AtomicInteger();

    /** The first player plays, and the others get copies of those rows. */
    Population(PostgresServer server, RandomPlaythrough walk, int size) throws IOException {
        this.server = server;
        this.walk = walk;
        this.size = size;
        database = server.newDatabase();
        players = builder().openForPlayers();
        try (Kagari first = players.open("0")) {
            story = first.readStory(RandomPlaythrough.STORY);
            StoryGame game = walk.play(first, story, 0);
            for (int choice = 0; choice < halfway(); choice++) {
                first.flush();
                playOn(game, choice);
            }
            game.save(SLOT);
        }
        sql("""
                INSERT INTO kagari_value
                SELECT replace(name, '/player-0/', '/player-' || other || '/'), revision, content
                FROM generate_series(1, %s) other, kagari_value""".formatted(size - 1));
        sql("VACUUM ANALYZE");
        sql("CHECKPOINT");
    }

    int size() {
        return size;
    }

    String database() {
        return database;
    }

    Backend openBackend() throws IOException {
        return Tooling.of(builder()).openBackend("db");
    }

    Kagari open(int player) throws IOException {
        return players.open(Integer.toString(player));
    }

    StoryGame load(Kagari kagari) throws IOException {
        StoryGame game = kagari.start(story);
        if (!(game.load(SLOT) instanceof LoadResult.Loaded)) {
            throw new IllegalStateException("A player's save does not load.");
        }
        return game;
    }

    /** The next player comes, loads, plays to the next choice, saves and leaves. */
    void visit() throws IOException {
        // A large prime, so that neighbours in the table do not come together.
        try (Kagari kagari = open((int) (visits.incrementAndGet() * 7919L % size))) {
            StoryGame game = load(kagari);
            playOn(game, halfway());
            game.save(Slot.quick());
        }
    }

    /** A call that has a player take the saved choice again, and waits for the autosave. Closing this ends the game. */
    InterleavedRuns.Call autosaving(int player) throws IOException {
        Kagari kagari = open(player);
        StoryGame game = load(kagari);
        int saved = game.backlog().size() - 1;
        return client -> {
            game.rewind(saved);
            playOn(game, halfway());
            kagari.flush();
        };
    }

    /** On disk, with the index. */
    long bytesPerPlayer() throws IOException {
        return Long.parseLong(sql("SELECT pg_total_relation_size('kagari_value')")) / size;
    }

    String sql(String sql) throws IOException {
        return server.sql(database, sql);
    }

    @Override
    public void close() throws IOException {
        players.close();
    }

    private int halfway() {
        return walk.choices().size() / 2;
    }

    private void playOn(StoryGame game, int choice) {
        game.choose(walk.choices().get(choice));
        while (game.position() instanceof Position.Line) {
            game.next();
        }
    }

    private Kagari.Builder builder() {
        Store store = server.store("db", database).with("timeoutMs", 25000);
        return Kagari.builder()
                .game("tide")
                .wiring(Wiring.from("novel")
                        .autosave(Pipe.rollingSnapshots(store, 3))
                        .manualSlots(store, 8));
    }
}
