package dev.kagari.testkit;

import dev.kagari.api.storage.Backend;
import dev.kagari.contract.BackendCheck;
import dev.kagari.contract.Clause;
import dev.kagari.contract.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@link Backend} promises. Each test keeps to a prefix of its own, so the store need not be empty. */
@SuppressWarnings("NullAway.Init") // JUnit opens the backend first.
public abstract class BackendContract {
    private BackendCheck trial;

    protected BackendContract() {}

    /** Opens the backend. Given the same folder again, it must open the same store. */
    protected abstract Backend open(Path dataFolder) throws IOException;

    @BeforeEach
    final void openBackend(@TempDir Path temporary) throws IOException {
        trial = new BackendCheck(() -> open(temporary.resolve("Zoë's saves")));
    }

    @AfterEach
    final void closeBackend() throws IOException {
        trial.close();
    }

    @Test
    final void absentKeyReadsListsAndDeletesAsNothing() throws IOException {
        check(Clause.ABSENT_KEY);
    }

    @Test
    final void readGivesTheBytesAndRevisionOfTheLastWrite() throws IOException {
        check(Clause.LAST_WRITE);
    }

    @Test
    final void emptyAndLargeValuesComeBackWhole() throws IOException {
        check(Clause.WHOLE_VALUES);
    }

    @Test
    final void arraysAreNotSharedWithTheCaller() throws IOException {
        check(Clause.OWN_ARRAYS);
    }

    @Test
    final void writeAtTheCurrentRevisionSucceeds() throws IOException {
        check(Clause.CURRENT_REVISION);
    }

    @Test
    final void staleWriteConflictsAndChangesNothing() throws IOException {
        check(Clause.STALE_REVISION);
    }

    @Test
    final void revisionFromBeforeADeleteIsStale() throws IOException {
        check(Clause.DELETED_REVISION);
    }

    @Test
    final void listingHoldsOnlyLiveKeysUnderThePrefix() throws IOException {
        check(Clause.LISTING);
    }

    @Test
    final void racingWritesNeverMix() throws IOException {
        check(Clause.RACING_WRITES);
    }

    @Test
    final void racingConditionalWritesLoseNoIncrement() throws IOException {
        check(Clause.RACING_CONDITIONS);
    }

    @Test
    final void durableValuesAndDeletesOutliveTheBackend() throws IOException {
        check(Clause.DURABILITY);
    }

    private void check(Clause clause) throws IOException {
        Verdict verdict = trial.check(clause);
        if (verdict instanceof Verdict.Broken broken) {
            Assertions.fail(broken.how());
        } else if (verdict instanceof Verdict.NotPromised skipped) {
            Assumptions.abort(skipped.why());
        }
    }
}
