package dev.kagari.torture.mutate;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tries mutants one after another in one JVM. PIT would start a JVM for each class and after each hang, and warming
 * those up costs far more than the tests do.
 */
public final class Trials {
    /** The exit status that asks for a new JVM. */
    private static final int SPOILT = 99;

    /** Tests that take longer come last, so that one of them does not use up a mutant's time. */
    private static final Duration SLOW = Duration.ofMillis(500);

    private static Instrumentation instrumentation;

    private final Map<String, TestMethod> tests = new HashMap<>();
    private final Map<String, Integer> lastKills = new HashMap<>();
    private final Mutant[] plan;
    private final Duration budget;
    private int kills;

    private Trials(Mutant[] plan, Duration budget) {
        this.plan = plan;
        this.budget = budget;
    }

    public static void premain(String arguments, Instrumentation given) {
        instrumentation = given;
        given.addTransformer(new PlainRecords());
    }

    /** Takes the plan, the results so far, the seconds for a mutant, this worker's number and the count of workers. */
    public static void main(String[] args) throws Exception {
        Path results = Path.of(args[1]);
        Mutant[] plan = read(Path.of(args[0]));
        var trials = new Trials(plan, Duration.ofMillis((long) (1000 * Double.parseDouble(args[2]))));
        Set<String> done = Files.readAllLines(results).stream()
                .map(line -> line.split("\t", 3)[2])
                .collect(Collectors.toSet());
        // Or a mutant could leave its mark on a constant.
        for (Mutant mutant : plan) {
            Class.forName(mutant.className());
        }
        for (int i = Integer.parseInt(args[3]); i < plan.length; i += Integer.parseInt(args[4])) {
            // The script removes the plan when it is interrupted.
            if (!done.contains(plan[i].name()) && Files.exists(Path.of(args[0]))) {
                String verdict = trials.judge(plan[i]);
                Files.writeString(results, verdict + "\t" + plan[i].name() + "\n", APPEND);
                if (verdict.startsWith("unjudged")) {
                    Runtime.getRuntime().halt(SPOILT);
                }
            }
        }
        // Without the exit hooks of games that failing tests left open.
        Runtime.getRuntime().halt(0);
    }

    /** The verdict, a tab, and the test that decided it or how many were run. */
    private String judge(Mutant mutant) throws Exception {
        if (mutant.tests().isEmpty()) {
            return "uncovered\t";
        }
        Class<?> type = Class.forName(mutant.className());
        List<TestMethod> reaching = likeliestFirst(mutant);
        instrumentation.redefineClasses(new ClassDefinition(type, mutant.bytes()));
        Duration end = TestMethod.processorTime().plus(budget);
        TestMethod failed = null;
        int run = 0;
        while (failed == null
                && run < reaching.size()
                && (run == 0 || TestMethod.processorTime().compareTo(end) < 0)) {
            TestMethod test = reaching.get(run++);
            failed = test.failure().isPresent() ? test : null;
        }
        instrumentation.redefineClasses(new ClassDefinition(type, original(type)));
        if (failed == null) {
            return "survived\t" + run + " of " + reaching.size() + " tests";
        }
        lastKills.put(failed.id(), ++kills);
        // A kill counts only if the test passes without the mutant.
        return (failed.failure().isEmpty() ? "killed\t" : "unjudged\t") + failed.name();
    }

    /** A test is likely to kill if it is one of few that reach parts of the class, or has just killed a neighbour. */
    private List<TestMethod> likeliestFirst(Mutant mutant) {
        var promise = new HashMap<String, Double>();
        for (Mutant other : plan) {
            if (other.className().equals(mutant.className())) {
                other.tests()
                        .keySet()
                        .forEach(id ->
                                promise.merge(id, 1 / Math.pow(other.tests().size(), 2), Double::sum));
            }
        }
        lastKills.forEach((id, kill) -> promise.computeIfPresent(id, (same, p) -> p * (kill > kills - 10 ? 10 : 1)));
        return mutant.tests().entrySet().stream()
                .map(test -> tests.computeIfAbsent(
                        test.getKey(), id -> new TestMethod(id, Duration.ofMillis(test.getValue()))))
                .sorted(Comparator.comparing((TestMethod test) -> test.cost().compareTo(SLOW) > 0)
                        .thenComparingDouble(test -> (test.cost().toMillis() + 10) / promise.get(test.id())))
                .toList();
    }

    private static byte[] original(Class<?> type) throws IOException {
        try (InputStream in =
                ClassLoader.getSystemResourceAsStream(type.getName().replace('.', '/') + ".class")) {
            return in.readAllBytes();
        }
    }

    private static Mutant[] read(Path plan) throws IOException, ClassNotFoundException {
        try (var in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(plan)))) {
            Mutant[] mutants = (Mutant[]) in.readObject();
            Arrays.sort(mutants, Comparator.comparing(Mutant::className));
            return mutants;
        }
    }
}
