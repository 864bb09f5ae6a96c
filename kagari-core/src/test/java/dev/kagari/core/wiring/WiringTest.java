package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.player.PlayerKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WiringTest {
    @TempDir
    Path folder;

    @Test
    void unknownNamesAreAnsweredWithTheKnownOnes() {
        assertThatThrownBy(Kagari.builder().data(folder).backend("flie")::open)
                .isInstanceOf(WiringException.class)
                .hasMessageContainingAll(
                        "\"flie\"", "[account, filesystem, ", "memory, pocket, session, synced, watched]");
        assertThatThrownBy(Kagari.builder().data(folder).preset("epic")::open)
                .hasMessageContaining("[desktop, novel, web-large, web-small]");
        assertThatThrownBy(Kagari.builder().data(folder).manualSlots(-1)::open).hasMessageContaining("0 or more");
        assertThatThrownBy(Kagari.builder()::open).hasMessageContaining("name or its data folder");
    }

    @Test
    void memoryTouchesNoFile() throws IOException {
        try (Kagari kagari = Kagari.builder()
                .data(folder.resolve("unused"))
                .backend("memory")
                .open()) {
            assertThat(kagari.slots()).isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void twoProvidersOfOneNameStopStartUp() {
        record One(String name) implements Provider {}
        record Other(String name) implements Provider {}
        assertThatThrownBy(() -> new ProviderIndex<Provider>("backend", List.of(new One("same"), new Other("same"))))
                .hasMessageContainingAll("\"same\"", "One on the class path", "Other");
    }

    @Test
    void everyPlayerHasANamespaceOfTheirOwn() {
        List<String> players =
                Arrays.asList(null, "", "ann", "Ann", "../ann", "é", "è", "a/b", "CON", "x".repeat(5000), "ann.");
        assertThat(players.stream()
                        .map(player -> PlayerKeys.of("g", player).prefix().path()))
                .doesNotHaveDuplicates()
                .allMatch(path -> path.matches("game-g/player[a-z0-9_-]{0,60}"));
    }

    @Test
    void defaultFolderFollowsEachSystem() {
        Map<String, String> home = Map.of("HOME", "/h", "XDG_DATA_HOME", "");
        assertThat(DataFolders.folderOf("g", "Linux", home, "?")).isEqualTo(Path.of("/h/.local/share/kagari/g"));
        assertThat(DataFolders.folderOf("g", "Linux", Map.of("XDG_DATA_HOME", "/x"), "?"))
                .isEqualTo(Path.of("/x/kagari/g"));
        assertThatThrownBy(() -> DataFolders.folderOf("g", "Linux", Map.of(), "?"))
                .hasMessageContaining("--data");
        assertThatThrownBy(() -> DataFolders.folderOf("g", "Android", home, "/"))
                .hasMessageContaining("getFilesDir");
        assertThat(DataFolders.folderOf("aux", "Windows 11", home, "?")).hasFileName("_aux");
        assertThat(DataFolders.folderOf("aux", "Linux", home, "?")).hasFileName("aux");
        assertThat(DataFolders.folderOf("g", "Mac OS X", home, "?"))
                .isEqualTo(Path.of("/h/Library/Application Support/kagari/g"));
        assertThat(DataFolders.folderOf("g", "Windows 11", Map.of("APPDATA", "/a"), "?"))
                .isEqualTo(Path.of("/a/kagari/g"));
    }

    @Test
    void teeHasALimit() {
        Pipe[] branches =
                Collections.nCopies(1000, Pipe.singleSlot(Wiring.DEFAULT_STORE)).toArray(Pipe[]::new);
        assertThatThrownBy(Kagari.builder()
                        .data(folder)
                        .wiring(Wiring.from("novel").autosave(Pipe.tee(branches)))::open)
                .isInstanceOf(WiringException.class)
                .hasMessageContaining("branches");
    }

    @Test
    void remoteBackendNeedsTheGamesNameWhetherItIsOpenedOrCopiedTo() {
        Wiring wiring = Wiring.from("novel").manualSlots(Store.of("cloud", "account"), 1);
        Kagari.Builder unnamed = Kagari.builder().data(folder).wiring(wiring);
        assertThatThrownBy(unnamed::open).isInstanceOf(WiringException.class).hasMessageContaining("name");
        assertThatThrownBy(() -> unnamed.copy(new CopyJob("default", "cloud"), step -> {}))
                .isInstanceOf(WiringException.class)
                .hasMessageContaining("name");
    }
}
