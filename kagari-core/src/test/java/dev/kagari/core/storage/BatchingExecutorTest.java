package dev.kagari.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Scheduler;
import dev.kagari.testkit.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class BatchingExecutorTest {
    private final ManualClock timer = new ManualClock();
    private final List<String> started = new ArrayList<>();
    private int alarms;
    private boolean outOfThreads;
    private final BatchingExecutor dispatcher = new BatchingExecutor(
            task -> {
                if (outOfThreads) {
                    throw new RejectedExecutionException();
                }
                task.run();
            },
            new Scheduler() {
                @Override
                public long nanoTime() {
                    return timer.nanoTime();
                }

                @Override
                public void schedule(Duration delay, Runnable task) {
                    alarms++;
                    timer.schedule(delay, task);
                }
            });

    private void ask(String name) {
        dispatcher.execute(() -> started.add(name));
    }

    @Test
    void aTaskOutOfTheBlueStartsWithoutDelay() {
        ask("first");
        timer.advance(Duration.ZERO);
        assertThat(started).containsExactly("first");
    }

    @Test
    void aTaskEachFrameWakesNobodyAndStartsWithinTenMilliseconds() {
        ask("first");
        for (int frame = 0; frame < 100; frame++) {
            timer.advance(Duration.ofMillis(6));
            int before = alarms;
            ask("frame " + frame);
            assertThat(alarms).isEqualTo(before);
            timer.advance(Duration.ofMillis(10));
            assertThat(started).hasSize(frame + 2);
        }
    }

    @Test
    void anIdleGameLeavesTheTimerAsleepUntilTheNextTask() {
        ask("first");
        timer.advance(Duration.ofSeconds(30));
        int waking = alarms;
        ask("after a pause");
        assertThat(alarms).isEqualTo(waking);
        timer.advance(Duration.ofMillis(50));
        assertThat(started).endsWith("after a pause");

        timer.advance(Duration.ofMinutes(1));
        int before = alarms;
        timer.advance(Duration.ofHours(1));
        assertThat(alarms).isEqualTo(before);

        ask("later");
        timer.advance(Duration.ZERO);
        assertThat(started).containsExactly("first", "after a pause", "later");
    }

    @Test
    void aTaskForWhichNoThreadCouldBeStartedIsTriedAgain() {
        outOfThreads = true;
        ask("first");
        assertThatThrownBy(() -> timer.advance(Duration.ZERO)).isInstanceOf(RejectedExecutionException.class);

        outOfThreads = false;
        timer.advance(Duration.ofMillis(10));
        assertThat(started).containsExactly("first");
    }
}
