package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.postgres.server.PostgresServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two servers of a game on one database. */
@NeedsPostgres
@Timeout(600)
class ManyPlayersIT {
    private static final int PLAYERS = 10_000;
    private static final int AT_ONCE = 16;
    private static final int CONNECTIONS = 4;

    @TempDir
    Path folder;

    @FunctionalInterface
    private interface Visit {
        void pay(Kagari kagari, int player) throws IOException;
    }

    /** Saves every other player's game, and prints the most threads that it had. */
    static final class GameServer {
        private GameServer() {}

        public static void main(String[] arguments) throws Exception {
            int parity = Integer.parseInt(arguments[1]);
            visit(Path.of(arguments[0]), player -> player % 2 == parity, (kagari, player) -> {
                StateGame game = kagari.startState();
                game.commit(momentOf(player));
                game.save(Slot.manual(0));
            });
            System.out.print(
                    java.lang.management.ManagementFactory.getThreadMXBean().getPeakThreadCount());
        }
    }

    @Test
    void savesOfTenThousandPlayersWrittenByTwoProcessesAreAllReadBack() throws Exception {
        try (PostgresServer server = PostgresServer.start()) {
            String database = server.newDatabase();
            Path wiring = Files.writeString(folder.resolve("wiring.yaml"), """
                    game: tide
                    backends:
                      default: {type: postgres, url: "%s", user: game, password: %s, connections: %s, timeoutMs: 25000}
                    """.formatted(
                            server.url(database), PostgresServer.PASSWORD, CONNECTIONS));
            String classPath = "testing/acceptance/target/test-classes" + File.pathSeparator + Launch.CLASS_PATH;
            var writers = new ArrayList<Callable<Launch.Result>>();
            for (int parity : List.of(0, 1)) {
                writers.add(() -> Launch.java("-cp", classPath, GameServer.class.getName(), wiring, parity)
                        .run(""));
            }
            for (Launch.Result writer : all(writers)) {
                assertThat(writer.err()).isEmpty();
                assertThat(writer.status()).isZero();
                assertThat(Integer.parseInt(writer.out())).as("threads").isLessThan(150);
            }
            String sessions = "SELECT sessions FROM pg_stat_database WHERE datname = '" + database + "'";
            assertThat(Integer.parseInt(server.sql("postgres", sessions))).isBetween(1, 2 * CONNECTIONS);

            var readBack = new AtomicInteger();
            visit(wiring, player -> true, (kagari, player) -> {
                StateGame game = kagari.startState();
                for (Slot slot : List.of(Slot.manual(0), Slot.parse("auto-0"))) {
                    assertThat(((StateLoad.Loaded) game.load(slot))
                                    .save()
                                    .history()
                                    .current())
                            .isEqualTo(momentOf(player));
                }
                readBack.incrementAndGet();
            });
            assertThat(readBack).hasValue(PLAYERS);
        }
    }

    private static Moment momentOf(int player) {
        return Moment.EMPTY.titled("Camp " + player).with("gold", Value.of(player));
    }

    private static void visit(Path wiring, IntPredicate who, Visit visit) throws Exception {
        try (Players players =
                Kagari.builder().config(wiring).data(wiring.getParent()).openForPlayers()) {
            all(IntStream.range(0, PLAYERS)
                    .filter(who)
                    .<Callable<Integer>>mapToObj(player -> () -> {
                        try (Kagari kagari = players.open("Player " + player)) {
                            visit.pay(kagari, player);
                        }
                        return player;
                    })
                    .toList());
        }
    }

    private static <T> List<T> all(List<Callable<T>> tasks) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            var results = new ArrayList<T>();
            for (Future<T> result : threads.invokeAll(tasks)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdown();
        }
    }
}
