package dev.kagari.core.game;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Lets one thread at a time change a story game. What must not run under it, such as the game's own code, waits. */
final class GameLock {
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Runnable> deferred = new ArrayList<>();

    /** Does the work under the lock, and then, outside it, what the work has deferred. */
    <T> T locked(Supplier<T> work) {
        T result;
        List<Runnable> due = List.of();
        lock.lock();
        try {
            result = work.get();
        } finally {
            if (lock.getHoldCount() == 1 && !deferred.isEmpty()) {
                due = List.copyOf(deferred);
                deferred.clear();
            }
            lock.unlock();
        }
        due.forEach(Runnable::run);
        return result;
    }

    /** Only under the lock. */
    void afterUnlock(Runnable action) {
        deferred.add(action);
    }

    /** Does nothing if the lock is not free in time. */
    void tryLocked(Duration timeout, Runnable work) {
        tryLocked(lock, timeout, work);
    }

    static void tryLocked(ReentrantLock lock, Duration timeout, Runnable work) {
        try {
            // The first try is for a thread that has been interrupted, which must still save on its way out.
            if (lock.tryLock() || lock.tryLock(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    work.run();
                } finally {
                    lock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
