package dev.kagari.contract;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** How each clause is tried. */
final class ClauseChecks {
    private static final byte[] OLD = {1, 2, 3};
    private static final byte[] NEW = {4, 5};
    private static final int RACERS = 4;
    private static final int ROUNDS = 25;
    private static final int MOST_NAMES = 8;

    @FunctionalInterface
    private interface Check {
        void run() throws IOException, Breach;
    }

    private static final class Breach extends Exception {
        private static final long serialVersionUID = 1;

        Breach(String how) {
            super(how);
        }
    }

    private final BackendCheck trial;
    private final Key root;
    private final Key slots;
    private final Key quick;

    ClauseChecks(BackendCheck trial, Key root) {
        this.trial = trial;
        this.root = root;
        slots = root.child("a_b");
        quick = slots.child("quick.save");
    }

    Verdict run(Clause clause) throws IOException {
        if (clause == Clause.RACING_CONDITIONS && !trial.backend().writesConditionally()) {
            return new Verdict.NotPromised("The backend says that its check is not atomic.");
        } else if (clause == Clause.DURABILITY && !trial.backend().isDurable()) {
            return new Verdict.NotPromised("The backend says that it is not durable.");
        }
        Check check = switch (clause) {
            case ABSENT_KEY -> this::absentKey;
            case LAST_WRITE -> this::lastWrite;
            case WHOLE_VALUES -> this::wholeValues;
            case OWN_ARRAYS -> this::ownArrays;
            case CURRENT_REVISION -> this::currentRevision;
            case STALE_REVISION -> this::staleRevision;
            case DELETED_REVISION -> this::deletedRevision;
            case LISTING -> this::listing;
            case RACING_WRITES -> this::racingWrites;
            case RACING_CONDITIONS -> this::racingConditions;
            case DURABILITY -> this::durability;
        };
        try {
            check.run();
            return new Verdict.Kept();
        } catch (Breach breach) {
            return new Verdict.Broken(String.valueOf(breach.getMessage()));
        }
    }

    private void absentKey() throws IOException, Breach {
        trial.backend().delete(quick);
        require(trial.backend().read(quick).isEmpty(), "A key that was never written has a value.");
        requireListing();
    }

    private void lastWrite() throws IOException, Breach {
        Revision first = write(quick, OLD);
        Revision second = write(quick, NEW);
        requireValue(NEW);
        requireRevision(second);
        require(
                Stream.of(first, second, Revision.ABSENT).distinct().count() == 3,
                "Two values, or a value and none, have one revision.");
    }

    private void wholeValues() throws IOException, Breach {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        for (byte[] value : List.of(large, new byte[0])) {
            write(quick, value);
            requireValue(value);
        }
    }

    private void ownArrays() throws IOException, Breach {
        byte[] mine = OLD.clone();
        write(quick, mine);
        mine[0] = 9;
        Arrays.fill(stored().bytes(), (byte) 9);
        requireValue(OLD);
    }

    private void currentRevision() throws IOException, Breach {
        Revision replaced = accepted(NEW, accepted(OLD, Revision.ABSENT));
        requireValue(NEW);
        requireRevision(replaced);
    }

    private void staleRevision() throws IOException, Breach {
        Revision stale = write(quick, NEW);
        write(quick, OLD);
        refused(stale, "A write at a revision that had been replaced was accepted.");
        refused(Revision.ABSENT, "A write that was only to create the key replaced its value.");
        requireValue(OLD);
    }

    private void deletedRevision() throws IOException, Breach {
        Revision stale = write(quick, NEW);
        trial.backend().delete(quick);
        refused(stale, "A write at the revision of a deleted value was accepted.");
        accepted(OLD, Revision.ABSENT);
        refused(stale, "The revision of a deleted value became current again.");
    }

    private void listing() throws IOException, Breach {
        Key deep = slots.child("deep").child("x".repeat(128));
        Key deleted = slots.child("deleted");
        for (Key key : List.of(quick, deep, deleted, root.child("a_b-2/0"), root.child("axb/0"), root.child("a_b0"))) {
            write(key, OLD);
        }
        trial.backend().delete(deleted);
        requireListing(deep, quick);
    }

    private void racingWrites() throws IOException, Breach {
        var fills = new AtomicInteger();
        race(() -> {
            for (int round = 0; round < ROUNDS / RACERS; round++) {
                byte[] value = new byte[50_000];
                Arrays.fill(value, (byte) fills.incrementAndGet());
                write(quick, value);
                byte[] read = stored().bytes();
                Arrays.fill(value, read.length == 0 ? 0 : read[0]);
                require(Arrays.equals(value, read), "A read saw part of a write.");
            }
        });
    }

    private void racingConditions() throws IOException, Breach {
        write(quick, new byte[] {0});
        race(() -> {
            for (int done = 0, tries = 0; done < ROUNDS; tries++) {
                require(tries < 1000 * ROUNDS, "Conditional writes never succeed.");
                Stored stored = stored();
                byte[] raised = {(byte) (count(stored) + 1)};
                done += writeAt(raised, stored.revision()) instanceof WriteResult.Written ? 1 : 0;
            }
        });
        int total = count(stored());
        require(
                total == RACERS * ROUNDS,
                "%s increments were accepted, and the count is %s.".formatted(RACERS * ROUNDS, total));
    }

    private void durability() throws IOException, Breach {
        write(quick, OLD);
        write(slots.child("deleted"), OLD);
        trial.backend().delete(slots.child("deleted"));
        trial.reopen();
        requireListing(quick);
        requireValue(OLD);
    }

    private Revision write(Key key, byte[] bytes) throws IOException {
        return trial.backendToWrite(key).write(key, bytes);
    }

    private WriteResult writeAt(byte[] bytes, Revision expected) throws IOException {
        return trial.backendToWrite(quick).write(quick, bytes, expected);
    }

    private Revision accepted(byte[] bytes, Revision expected) throws IOException, Breach {
        if (writeAt(bytes, expected) instanceof WriteResult.Written written) {
            return written.revision();
        }
        throw new Breach("A write at the current revision was taken for a conflict.");
    }

    private void refused(Revision expected, String otherwise) throws IOException, Breach {
        require(writeAt(NEW, expected) instanceof WriteResult.Conflict, otherwise);
    }

    private Stored stored() throws IOException, Breach {
        return trial.backend().read(quick).orElseThrow(() -> new Breach("A key that was written reads as absent."));
    }

    private void requireValue(byte[] expected) throws IOException, Breach {
        byte[] read = stored().bytes();
        require(
                Arrays.equals(expected, read),
                "A read gave %s bytes, which differ from the %s written at byte %s."
                        .formatted(read.length, expected.length, Arrays.mismatch(expected, read)));
    }

    private void requireRevision(Revision expected) throws IOException, Breach {
        require(stored().revision().equals(expected), "A read gave another revision than the write had.");
    }

    private void requireListing(Key... sorted) throws IOException, Breach {
        List<Key> listed = trial.backend().list(slots).stream()
                .sorted(Comparator.comparing(Key::path))
                .toList();
        require(
                listed.equals(List.of(sorted)),
                "A listing gave %s in place of %s.".formatted(names(listed), names(List.of(sorted))));
    }

    private List<String> names(List<Key> keys) {
        return keys.stream()
                .map(key -> key.isUnder(root) ? key.path().substring(root.path().length() + 1) : "(another's key)")
                .limit(MOST_NAMES)
                .toList();
    }

    private static int count(Stored stored) throws Breach {
        require(stored.bytes().length == 1, "A value of one byte came back with another length.");
        return stored.bytes()[0];
    }

    private static void require(boolean holds, String otherwise) throws Breach {
        if (!holds) {
            throw new Breach(otherwise);
        }
    }

    /** Returns only once every racer has ended, so that none writes after the sweep. */
    private static void race(Check racer) throws IOException, Breach {
        ExecutorService threads = Executors.newFixedThreadPool(RACERS);
        Callable<Check> lap = () -> {
            racer.run();
            return racer;
        };
        try {
            for (Future<Check> result : threads.invokeAll(Collections.nCopies(RACERS, lap))) {
                result.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The check was interrupted.");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Breach breach) {
                throw breach;
            }
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException(
                            "The backend has a fault: it threw "
                                    + requireNonNull(e.getCause()).getClass().getName() + ".",
                            e.getCause());
        } finally {
            threads.shutdown();
        }
    }
}
