package dev.kagari.torture.mutate;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherFactory;

/** One JUnit method. It judges a hang by processor time and idle threads, so a busy machine kills no mutant. */
final class TestMethod {
    static final Launcher LAUNCHER = LauncherFactory.openSession().getLauncher();

    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int IDLE_POLLS = 6;
    private static final Duration FIRST_RUN = Duration.ofSeconds(10);
    private static final Duration SLACK = Duration.ofSeconds(1);

    private final String id;
    private Duration cost;
    private Duration allowed = FIRST_RUN;

    TestMethod(String id, Duration cost) {
        this.id = id;
        this.cost = cost;
    }

    String id() {
        return id;
    }

    String name() {
        return id.replaceAll(".*\\[class:[a-z.]*(\\w+).*:(?:[\\w.]+#)?(\\w+)\\(.*", "$1.$2");
    }

    Duration cost() {
        return cost;
    }

    /** Runs it. */
    Optional<Throwable> failure() {
        var failure = new AtomicReference<Throwable>();
        var listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                    failure.compareAndSet(null, result.getThrowable().orElseGet(AssertionError::new));
                }
            }
        };
        var group = new ThreadGroup("test");
        var test = new Thread(
                group,
                () -> LAUNCHER.execute(
                        request()
                                .enableImplicitConfigurationParameters(false)
                                .selectors(selectUniqueId(id))
                                .build(),
                        listener));
        test.setUncaughtExceptionHandler((same, e) -> failure.compareAndSet(null, e));
        Duration start = processorTime();
        long began = System.nanoTime();
        test.start();
        if (!ends(test, group, start.plus(allowed))) {
            failure.set(new TimeoutException("The test hangs."));
        }
        if (failure.get() == null) {
            cost = Collections.min(List.of(cost, Duration.ofNanos(System.nanoTime() - began)));
            allowed = processorTime().minus(start).multipliedBy(4).plus(SLACK);
        } else {
            stopAll(group);
        }
        return Optional.ofNullable(failure.get());
    }

    private static boolean ends(Thread test, ThreadGroup group, Duration limit) {
        for (int idle = 0; idle < IDLE_POLLS; ) {
            Uninterruptibles.joinUninterruptibly(test, POLL);
            if (!test.isAlive()) {
                return true;
            } else if (processorTime().compareTo(limit) > 0) {
                return false;
            }
            boolean works = threadsOf(group).stream().anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
            idle = works ? 0 : idle + 1;
        }
        return false;
    }

    /** Again and again, since JUnit catches it and goes on to the test's clean-up, which may hang too. */
    @SuppressWarnings({"deprecation", "removal"})
    private static void stopAll(ThreadGroup group) {
        for (List<Thread> left = threadsOf(group); !left.isEmpty(); left = threadsOf(group)) {
            left.forEach(Thread::stop);
            Uninterruptibles.joinUninterruptibly(left.get(0), Duration.ofMillis(10));
        }
    }

    private static List<Thread> threadsOf(ThreadGroup group) {
        var threads = new Thread[group.activeCount() + 16];
        return Arrays.asList(threads).subList(0, group.enumerate(threads));
    }

    static Duration processorTime() {
        return Duration.ofNanos(SYSTEM.getProcessCpuTime());
    }
}
