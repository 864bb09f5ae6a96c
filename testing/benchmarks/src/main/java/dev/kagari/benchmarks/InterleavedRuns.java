package dev.kagari.benchmarks;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures in short turns, one after another and round after round. A disk and a server drift too much over
 * minutes for JMH's way, which is to finish one benchmark before it begins the next.
 */
final class InterleavedRuns {
    /** One call by one of the clients, who are numbered from 0 and each have a thread. */
    @FunctionalInterface
    interface Call {
        void by(int client) throws Exception;
    }

    @FunctionalInterface
    private interface Meter {
        double overATurnOf(Call call) throws Exception;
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

        /** For a series of ratios. */
        String describe(String label, Series measured, Series baseline) {
            return String.format(
                    Locale.ROOT,
                    "%-30s %7.4f x   (%.2f to %.2f)   %,.0f against %,.0f   ",
                    label,
                    median(),
                    quantile(0.25),
                    quantile(0.75),
                    measured.median(),
                    baseline.median());
        }
    }

    private static final Duration TURN = Duration.ofMillis(200);
    private static final int ROUNDS = 25;

    private InterleavedRuns() {}

    /** Returns calls a second, in the order of the calls. */
    static List<Series> measure(int clients, int warmUpRounds, Call... calls) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            return rounds(warmUpRounds, calls, call -> rate(threads, clients, call));
        } finally {
            threads.shutdown();
        }
    }

    /** Returns the calls a second of one call, for each number of clients. */
    static List<Series> measure(List<Integer> clients, int warmUpRounds, Call call) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Collections.max(clients));
        var turns = new LinkedHashMap<Call, Integer>();
        // A key of its own for each count of clients.
        clients.forEach(count -> turns.put(client -> call.by(client), count));
        try {
            return rounds(
                    warmUpRounds,
                    turns.keySet().toArray(Call[]::new),
                    turn -> rate(threads, requireNonNull(turns.get(turn)), turn));
        } finally {
            threads.shutdown();
        }
    }

    /** Returns microseconds a call, for one client. What comes before each call is not timed. */
    static List<Series> time(int warmUpRounds, Runnable before, Call... calls) throws Exception {
        return rounds(warmUpRounds, calls, call -> micros(before, call));
    }

    private static List<Series> rounds(int warmUpRounds, Call[] calls, Meter meter) throws Exception {
        List<Series> figures = Stream.generate(() -> new Series(new ArrayList<>()))
                .limit(calls.length)
                .toList();
        for (int round = -warmUpRounds; round < ROUNDS; round++) {
            for (int turn = 0; turn < calls.length; turn++) {
                // None is always first.
                int which = Math.floorMod(round + turn, calls.length);
                double figure = meter.overATurnOf(calls[which]);
                if (round >= 0) {
                    figures.get(which).values().add(figure);
                }
            }
        }
        return figures;
    }

    private static double micros(Runnable before, Call call) throws Exception {
        long spent = 0;
        int made = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < TURN.toNanos(); made++) {
            before.run();
            long began = System.nanoTime();
            call.by(0);
            spent += System.nanoTime() - began;
        }
        return spent / 1e3 / made;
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
