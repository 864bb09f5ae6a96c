package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.benchmarks.InterleavedRuns.Series;
import dev.kagari.postgres.server.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** Many players on a PostgreSQL of its own on this machine, which syncs each commit. */
final class PostgresBenchmark {
    private static final int CLIENTS = 8;
    private static final int FEW = 200;
    private static final int MANY = 100_000;
    private static final int PLAYERS_A_CLIENT = FEW / CLIENTS;
    private static final double LEAST_THROUGHPUT = 0.8;

    /** Puts a player in a game, and returns the way to save it. */
    @FunctionalInterface
    private interface Game {
        Saving startFor(Kagari player) throws IOException;
    }

    @FunctionalInterface
    private interface Saving {
        void to(Slot slot) throws IOException;
    }

    private PostgresBenchmark() {}

    static void report() throws Exception {
        System.out.println();
        if (!PostgresServer.isInstalled()) {
            System.out.println("PostgreSQL is not installed, so its benchmarks are skipped.");
            return;
        }
        System.out.println(
                "PostgreSQL: calls a second, as the median and middle half of the rounds. Higher is better.");
        RandomPlaythrough walk = RandomPlaythrough.any();
        try (PostgresServer server = PostgresServer.start("fsync=on");
                var few = new Population(server, walk, FEW)) {
            few.sql("CREATE TABLE bare (name text PRIMARY KEY, content bytea NOT NULL); GRANT ALL ON bare TO PUBLIC");
            writes(server, few, "The story", player -> few.load(player)::save);
            // Where Kagari's own cost weighs most.
            writes(server, few, "A state of one variable", player -> {
                StateGame game = player.startState();
                game.commit(Moment.EMPTY.with("gold", Value.of(3)));
                return game::save;
            });
            try (var many = new Population(server, walk, MANY);
                    var untouched = new Population(server, walk, FEW);
                    var copy = new Population(server, walk, FEW)) {
                slots(untouched, copy, many);
                sizing(many);
            }
        }
    }

    /** Each client writes its players' saves in turn. The baseline has a connection and a statement ready for each. */
    private static void writes(PostgresServer server, Population population, String what, Game game) throws Exception {
        var opened = new ArrayList<AutoCloseable>();
        try (Backend backend = population.openBackend()) {
            var games = new ArrayList<Saving>();
            var keys = new ArrayList<Key>();
            for (int player = 0; player < FEW; player++) {
                Kagari kagari = population.open(player);
                opened.add(kagari);
                games.add(game.startFor(kagari));
                games.get(player).to(Slot.manual(1));
                keys.add(new Key("game-tide/player-" + player + "/plain/0.save"));
            }
            byte[] bytes = backend.read(new Key("game-tide/player-0/slots/1.save"))
                    .orElseThrow()
                    .bytes();
            System.out.printf(Locale.ROOT, "%s, %,d bytes a save%n", what, bytes.length);
            var upserts = new ArrayList<PreparedStatement>();
            for (int client = 0; client < CLIENTS; client++) {
                Connection connection = DriverManager.getConnection(
                        server.url(population.database()), PostgresServer.USER, PostgresServer.PASSWORD);
                opened.add(connection);
                upserts.add(connection.prepareStatement(
                        "INSERT INTO bare VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET content = excluded.content"));
            }
            for (int clients : List.of(CLIENTS, 1)) {
                List<Series> rates = InterleavedRuns.measure(
                        clients,
                        clients == 1 ? 3 : 25,
                        client -> {
                            PreparedStatement upsert = upserts.get(client);
                            upsert.setString(1, keys.get(playerOf(client)).path());
                            upsert.setBytes(2, bytes);
                            upsert.executeUpdate();
                        },
                        client -> backend.write(keys.get(playerOf(client)), bytes),
                        client -> games.get(playerOf(client)).to(Slot.manual(1)));
                print("  Backend's write, " + clients + " at once", rates.get(1), rates.get(0), true);
                print("  Whole save, " + clients + " at once", rates.get(2), rates.get(0), true);
            }
        } finally {
            for (AutoCloseable each : opened) {
                each.close();
            }
        }
    }

    private static int playerOf(int client) {
        return client * PLAYERS_A_CLIENT + ThreadLocalRandom.current().nextInt(PLAYERS_A_CLIENT);
    }

    /**
     * Each database is asked about equally many players. One client is mostly timing how soon a sleeping thread or process
     * wakes, so the copy of the small database shows how far two equal ones differ.
     */
    private static void slots(Population few, Population copy, Population many) throws Exception {
        List<InterleavedRuns.Call> calls = List.of(listing(few), listing(copy), listing(many));
        for (int clients : List.of(CLIENTS, 1)) {
            List<Series> rates =
                    InterleavedRuns.measure(clients, clients == 1 ? 3 : 15, calls.toArray(InterleavedRuns.Call[]::new));
            System.out.println("Slots, " + clients + " at once");
            print("  " + MANY + " against " + FEW, rates.get(2), rates.get(0), false);
            print("  " + FEW + " against " + FEW, rates.get(1), rates.get(0), false);
        }
    }

    /** The players are spread over the whole table, and stay open until the population is closed. */
    private static InterleavedRuns.Call listing(Population population) throws IOException {
        var players = new ArrayList<Kagari>();
        for (int player = 0; player < FEW; player++) {
            players.add(population.open(player * (population.size() / FEW)));
            if (players.get(player).slots().size() != Population.SLOTS_IN_USE) {
                throw new IllegalStateException("The players have different slots.");
            }
        }
        return client -> players.get(playerOf(client)).slots();
    }

    private static void sizing(Population many) throws Exception {
        System.out.printf(Locale.ROOT, "%-30s %,d bytes%n", "A player on disk", many.bytesPerPlayer());
        print(
                "Open, load, play, save, close",
                InterleavedRuns.measure(CLIENTS, 60, client -> many.visit()).get(0));
        var players = new ArrayList<InterleavedRuns.Call>();
        for (int client = 0; client < CLIENTS; client++) {
            players.add(many.autosaving(client));
        }
        print(
                "A choice and its autosave",
                InterleavedRuns.measure(
                                CLIENTS, 20, client -> players.get(client).by(client))
                        .get(0));
    }

    private static void print(String label, Series rate) {
        System.out.printf(
                Locale.ROOT,
                "%-30s %,.0f (%,.0f to %,.0f)%n",
                label,
                rate.median(),
                rate.quantile(0.25),
                rate.quantile(0.75));
    }

    private static void print(String label, Series measured, Series baseline, boolean hasTarget) {
        Series ratio = measured.over(baseline);
        String verdict = "target " + LEAST_THROUGHPUT + (ratio.median() >= LEAST_THROUGHPUT ? ", met" : ", MISSED");
        System.out.println(ratio.describe(label, measured, baseline) + (hasTarget ? verdict : ""));
    }
}
