package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.core.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class WiringChangeTest extends Folders {
    private static String at(String path) {
        return "backends: {default: {type: filesystem, path: " + path + "}}";
    }

    @Test
    void savesFollowEachChangeOnceAndTheOriginalsStay() throws IOException {
        play(on("data"), "first");
        byte[] original = Files.readAllBytes(root.resolve("data/game/player/slots/0.save"));

        play(on("data", at("saves")), "second");
        launch(on("data", at("./saves/")), (kagari, game) -> kagari.delete(Slot.auto(1)));

        assertThat(slots(on("data", at("../elsewhere")))).containsExactly("0: second", "auto-0: second");
        assertThat(root.resolve("data/game/player/slots/0.save")).hasBinaryContent(original);
        assertThat(slots(on("data"))).startsWith("0: second", "auto-0: second");
        assertThat(warnings).isEmpty();
    }

    @Test
    void conflictedCopiesThatNoLaunchHasTakenInFollowToo() throws IOException {
        for (String device : List.of("data", "laptop")) {
            launch(on(device).autoSlots(0), (kagari, game) -> {
                game.commit(Moment.EMPTY.titled(device));
                game.save(Slot.manual(0));
                kagari.settings().set(device, Value.of(true));
            });
        }
        merge("laptop", "data", name -> name.replaceFirst("\\.(save|meta)$", " (conflicted copy).$1"));

        assertThat(forks(on("data", at("saves")))).containsExactly("0: data | laptop");
        launch(
                on("data", at("saves")),
                (kagari, game) -> assertThat(kagari.settings().all()).containsOnlyKeys("data", "laptop"));
        assertThat(root.resolve("data/game/player/slots/0 (conflicted copy).save"))
                .exists();
    }

    @Test
    void savesOfEveryPlayerFollowAndMemoryIsNoPlaceToFollowThemTo() throws IOException {
        play(on("data").player("kim"), "kim's");
        play(on("data").player("lee"), "lee's");

        assertThat(slots(on("data").backend("memory").player("kim"))).isEmpty();
        assertThat(slots(on("data", at("saves")).player("kim"))).contains("0: kim's");
        assertThat(slots(on("data", at("saves")).player("lee"))).contains("0: lee's");
    }

    @Test
    void oldStoreThatIsAwayStopsTheLaunchUntilItIsBack() throws IOException {
        play(on("data", at("../drive")), "first");
        Files.move(root.resolve("drive"), root.resolve("unplugged"));

        assertThatThrownBy(on("data")::open).hasMessageContainingAll("The wiring has changed", "Connect its drive");

        Files.move(root.resolve("unplugged"), root.resolve("drive"));
        assertThat(slots(on("data"))).contains("0: first");
    }

    @Test
    void storeThatWasMovedByHandOpensInItsNewPlace() throws IOException {
        play(on("data", at("old")), "first");
        Files.move(root.resolve("data/old"), root.resolve("data/new"));

        assertThat(slots(on("data", at("new")))).contains("0: first");
        assertThat(slots(on("data", at("new")))).contains("0: first");
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.STORE_LEFT);
    }

    @Test
    void addingTheGamesNameIsRefusedWithARemedyThatWorks() throws IOException {
        play(on("data"), "first");

        assertThatThrownBy(on("data").game("tide")::open)
                .isInstanceOf(WiringException.class)
                .hasMessageContaining("kagari copy default default --unnamed --game tide");

        on("data").game("tide").copy(new CopyJob("default", "default", true), report -> {});
        assertThat(slots(on("data").game("tide"))).contains("0: first");
    }

    @Test
    void stateOfAnotherGameIsImportedOnlyOnPurpose() throws IOException {
        Path file = root.resolve("farm.save");
        play(on("farm").game("farm"), "barn");
        launch(on("farm").game("farm"), (kagari, game) -> kagari.exportSave(Slot.manual(0), file));
        Files.copy(
                file,
                Files.createDirectories(root.resolve("space/game-space/player/slots"))
                        .resolve("1.save"));

        launch(on("space").game("space"), (kagari, game) -> {
            assertThat(((ImportResult.Unreadable) kagari.importSave(file, Slot.quick(), true))
                            .problem()
                            .describe())
                    .contains("another game", "farm");
            assertThat(game.load(Slot.manual(1))).isInstanceOf(StateLoad.Failed.class);
            assertThat(kagari.importFromOtherGame(file, Slot.quick(), false)).isInstanceOf(ImportResult.Imported.class);
            assertThat(game.load(Slot.quick())).isInstanceOf(StateLoad.Loaded.class);
        });
    }
}
