package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.sync.Fork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A remote with stamps, a tombstone, twins, forks and meta in parts must open in every later version. Never change it. */
class GoldenSyncTest {
    @TempDir
    Path folder;

    @Test
    void newDeviceReceivesAllOfIt() throws IOException {
        Project.copyFolder(
                Project.ROOT.resolve("testing/acceptance/src/test/resources/golden/synced"),
                folder.resolve("shared-saves"));
        BinaryOperator<SlotEntry.Saved> askPlayer = (inSlot, setAside) -> setAside;
        try (Kagari kagari = Kagari.builder()
                .data(folder.resolve("laptop"))
                .config(Project.ROOT.resolve("examples/wiring/two-devices.yaml"))
                .onWarning(warning -> {})
                .open()) {
            kagari.sync();
            assertThat(kagari.forks())
                    .extracting(fork ->
                            fork.inSlot().slot() + ": " + fork.inSlot().info().text() + " or "
                                    + fork.setAside().info().text())
                    .containsExactlyInAnyOrder("0: castle or beach", "auto-0: castle or beach");
            assertThat(kagari.meta()).isEqualTo(new Meta(Set.of("good"), Map.of("endings", 1L)));
            assertThat(kagari.startState().load(Slot.manual(1))).isInstanceOf(StateLoad.Failed.class);

            for (Fork fork : kagari.forks()) {
                SlotEntry.Saved choice = askPlayer.apply(fork.inSlot(), fork.setAside());
                kagari.pick(fork, choice);
            }
            assertThat(kagari.forks()).isEmpty();
            for (Slot slot : List.of(Slot.manual(0), Slot.auto(0))) {
                assertThat(((StateLoad.Loaded) kagari.startState().load(slot))
                                .moment()
                                .title())
                        .isEqualTo("beach");
            }
        }
    }
}
