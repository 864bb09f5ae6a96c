package dev.kagari.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures throughputs in short turns, one after another and round after round. A disk and a server drift too much over
 * minutes for JMH's way, which is to finish one benchmark before it begins the next.
 */
final class Turns {
    /** One call by one of the clients, who are numbered from 0 and each have a thread. */
    @FunctionalInterface
    interface Call {
        void by(int client) throws Exception;
    }

    /** One figure for each round. */
    record Series(List<Double> values) {
        double median() {
            return quantile(0.5);
        }

        double quantile(double share) {
            return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
        }

        /** Round by round. */
        Series over(Series baseline) {
            return new Series(IntStream.range(0, values.size())
                    .mapToObj(round -> values.get(round) / baseline.values.get(round))
                    .toList());
        }
    }

    private static final Duration TURN = Duration.ofMillis(200);
    private static final int ROUNDS = 25;

    private Turns() {}

    /** Returns calls a second, in the order of the calls. */
    static List<Series> measure(int clients, int warmUpRounds, Call... calls) throws Exception {
        List<Series> rates = Stream.generate(() -> new Series(new ArrayList<>()))
                .limit(calls.length)
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            for (int round = -warmUpRounds; round < ROUNDS; round++) {
                for (int turn = 0; turn < calls.length; turn++) {
                    // None is always first.
                    int which = Math.floorMod(round + turn, calls.length);
                    double rate = rate(threads, clients, calls[which]);
                    if (round >= 0) {
                        rates.get(which).values().add(rate);
                    }
                }
            }
        } finally {
            threads.shutdown();
        }
        return rates;
    }

    private static double rate(ExecutorService threads, int clients, Call call) throws Exception {
        long start = System.nanoTime();
        List<Callable<Integer>> loops = IntStream.range(0, clients)
                .<Callable<Integer>>mapToObj(client -> () -> {
                    int made = 0;
                    do {
                        call.by(client);
                        made++;
                    } while (System.nanoTime() - start < TURN.toNanos());
                    return made;
                })
                .toList();
        long total = 0;
        for (Future<Integer> loop : threads.invokeAll(loops)) {
            total += loop.get();
        }
        return total * 1e9 / (System.nanoTime() - start);
    }
}
