package dev.kagari.torture.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.torture.crash.SaveAction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The filesystem backend on a simulated disk. A trial throws if a slot holds neither its old save nor its new one. */
class PowerCutTest {
    private static final List<SaveAction> DEEDS = List.of(
            SaveAction.save("0", 1),
            SaveAction.save("0", 2),
            SaveAction.autosave(3),
            SaveAction.save("quick", 4),
            SaveAction.delete("0"));

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"BACKEND, false", "GAME, false", "BACKEND, true", "GAME, true"})
    void nothingIsLostWhicheverCallFailsAndWheneverThePowerIsCut(Subject.Level level, boolean isWindows)
            throws IOException {
        var lab = new PowerCutRun.Lab(level, isWindows, DEEDS, scratch);
        int calls = lab.cutPowerAtEveryCall();
        for (int call = 0; call < calls; call++) {
            for (PowerCutRun.Fault fault : PowerCutRun.Fault.values()) {
                lab.fail(call, fault);
            }
        }
        System.out.printf("%s, Windows %s: %s calls, %s distinct disks%n", level, isWindows, calls, lab.disksChecked());
        assertThat(lab.disksChecked()).isGreaterThan(DEEDS.size() * 5);
    }

    @ParameterizedTest
    @CsvSource({"BACKEND, false", "GAME, false", "BACKEND, true", "GAME, true"})
    void takingOutAnyFsyncLosesASave(Subject.Level level, boolean isWindows) throws IOException {
        var lab = new PowerCutRun.Lab(level, isWindows, DEEDS, scratch);
        lab.cutPowerAtEveryCall();
        assertThat(lab.syncSites())
                .containsExactlyInAnyOrderElementsOf(
                        isWindows
                                ? List.of("fsync of a file in replace", "fsync of a file in rename")
                                : List.of(
                                        "fsync of a file in replace",
                                        "fsync of a folder in rename",
                                        "fsync of a folder in delete",
                                        "fsync of a folder in syncWayTo"));
        for (String site : lab.syncSites()) {
            lab.takeOut(site);
            assertThatThrownBy(lab::cutPowerAtEveryCall, site)
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll("a power cut", "Slot ");
        }
    }
}
