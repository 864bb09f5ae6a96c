package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.check.Finding;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.testing.Folders;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that sync tools, backups and drives change behind Kagari's back. */
class SharedFolderTest extends Folders {
    private static final String SYNCED = """
            backends:
              disk: {type: filesystem}
              cloud: {type: filesystem, path: ../mount/saves}
              default: {type: synced, local: disk, remote: cloud}
            """;

    private void diverge() throws IOException {
        play(on("desk"), "start");
        mirror("desk", "laptop");
        play(on("desk"), "desk1");
        play(on("laptop"), "laptop1", "laptop2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$1 (Desk's conflicted copy 2026-01-02).$2",
                "$1.sync-conflict-20260102-030405-ABCDEFG.$2",
                "$1-DESKTOP-AB12.$2",
                "$1-laptop.$2",
                "$1 2.$2",
                "Kopie von $1.$2",
                "$1.$2 (1)"
            })
    void conflictedCopyBecomesAForkInWhichMoreProgressHasTheSlot(String pattern) throws IOException {
        diverge();
        merge("laptop", "desk", name -> name.replaceFirst("(.*)\\.(.*)", pattern));

        assertThat(on("desk").doctor(false).findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.CONFLICTED);
        assertThat(forks(on("desk"))).containsExactly("0: laptop2 | desk1", "auto-0: laptop2 | desk1");
        assertThat(warnings).extracting(Warning::kind).containsOnly(Warning.Kind.FORKED);
        assertThat(on("desk").doctor(false).findings()).isEmpty();
    }

    @Test
    void continueGoesByProgressAndNotByTheNumberOfAutosaves() throws IOException {
        play(on("desk"), "a1", "a2", "a3", "a4", "a5");
        for (int game = 0; game < 7; game++) {
            launch(on("laptop"), (kagari, fresh) -> fresh.commit(Moment.EMPTY.titled("short")));
        }
        merge("laptop", "desk", name -> "copy of " + name);

        launch(on("desk"), (kagari, game) -> {
            assertThat(((StateLoad.Loaded) game.load(Slot.auto(0))).moment().title())
                    .isEqualTo("a5");
            Fork fork = kagari.forks().get(0);
            assertThat(kagari.pick(fork, fork.setAside())).isTrue();
        });

        assertThat(forks(on("desk"))).isEmpty();
        assertThat(slots(on("desk"))).contains("auto-0: short");
    }

    @Test
    void backupMadeByHandIsKeptAndOtherProgramsFilesAreLeftAlone() throws IOException {
        Path slots = root.resolve("desk/game/player/slots");
        play(on("desk"), "old");
        byte[] old = Files.readAllBytes(slots.resolve("0.save"));
        play(on("desk"), "new");
        Files.write(slots.resolve("0 - Copy.save"), old);
        Files.write(slots.resolve("before the boss"), old);
        List<Path> others = List.of(
                Files.write(slots.resolve("0.save.tmp"), old),
                Files.writeString(slots.resolve("steam_autocloud.vdf"), "accountid"),
                Files.writeString(
                        Files.createDirectories(slots.resolveSibling("meta")).resolve("desktop.ini"),
                        "[.ShellClassInfo]"));

        assertThat(slots(on("desk"))).contains("0: new", "earlier-0: old", "earlier-1: old");
        assertThat(others).allMatch(Files::exists);
        assertThat(forks(on("desk"))).isEmpty();
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.SET_ASIDE);
    }

    @Test
    void conflictedMetaIsMergedAndRemoved() throws IOException {
        for (String device : List.of("desk", "laptop")) {
            launch(on(device), (kagari, game) -> kagari.start(new Toy("count plays; end")));
        }
        merge("laptop", "desk", name -> name.replace(".", " (Conflict)."));

        launch(on("desk"), (kagari, game) -> {});

        assertThat(filesOf("desk")).noneMatch(file -> file.toString().contains("Conflict"));
        launch(
                on("desk"),
                (kagari, game) -> assertThat(kagari.meta().counters()).containsEntry("plays", 2L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../mount", "../mount/saves"})
    void emptyMountPointIsNoEmptyStore(String path) throws IOException {
        String wiring = "backends: {default: {type: filesystem, path: " + path + "}}";
        Path mount = root.resolve("mount");
        launch(on("desk", wiring), (kagari, game) -> {
            game.commit(Moment.EMPTY.titled("kept"));
            kagari.flush();
            Files.createDirectory(Files.move(mount, root.resolve("drive")).resolveSibling("mount"));
            assertThatThrownBy(() -> game.save(Slot.quick())).isInstanceOf(IOException.class);
        });

        assertThatThrownBy(on("desk", wiring)::open).hasMessageContaining("Connect its drive");
        assertThat(mount).isEmptyDirectory();
        Files.move(root.resolve("drive"), mount, StandardCopyOption.REPLACE_EXISTING);
        assertThat(slots(on("desk", wiring))).containsExactly("auto-0: kept");
    }

    @Test
    void continueAtLaunchGivesTheOtherDevicesSaveOrSaysThatItMayBeStale() throws IOException {
        play(on("desk", SYNCED), "one");
        play(on("laptop", SYNCED), "two");
        launch(on("desk", SYNCED), (kagari, game) -> {
            var loaded = (StateLoad.Loaded) game.load(Slot.auto(0));
            assertThat(List.of(loaded.moment().title(), loaded.mayBeStale())).containsExactly("two", false);
        });

        Files.createDirectory(
                Files.move(root.resolve("mount"), root.resolve("drive")).resolveSibling("mount"));

        launch(on("desk", SYNCED), (kagari, game) -> {
            assertThat(((StateLoad.Loaded) game.load(Slot.auto(0))).notes()).containsExactly(LoadResult.Loaded.STALE);
            assertThatThrownBy(kagari::sync).hasMessageContaining("out of reach");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void restoredBackupIsAForkThatThePlayerCanPick(boolean isWholeFolder) throws IOException {
        String file = "/game/player/slots/0.save";
        play(on("desk", SYNCED), "old");
        mirror("desk", "backup");
        play(on("desk", SYNCED), "b", "c", "d", "new");
        if (isWholeFolder) {
            mirror("backup", "desk");
        } else {
            Files.copy(root.resolve("backup" + file), root.resolve("desk" + file), StandardCopyOption.REPLACE_EXISTING);
        }

        launch(on("desk", SYNCED), (kagari, game) -> {
            kagari.sync();
            assertThat(kagari.forks()).hasSize(isWholeFolder ? 2 : 1);
            while (!kagari.forks().isEmpty()) {
                Fork fork = kagari.forks().get(0);
                assertThat(fork.setAside().origin().reason()).isEqualTo(SlotEntry.Reason.RESTORED);
                assertThat(kagari.pick(fork, fork.setAside())).isTrue();
            }
        });

        assertThat(warnings).extracting(Warning::kind).containsOnly(Warning.Kind.FORKED);
        assertThat(slots(on("laptop", SYNCED)))
                .contains("0: old", isWholeFolder ? "auto-0: old" : "auto-0: new")
                .anyMatch(slot -> slot.matches("earlier-.: new"));
        assertThat(forks(on("laptop", SYNCED))).isEmpty();
    }

    @Test
    void copyOfTheDataFolderIsADeviceThatIsMerelyBehind() throws IOException {
        play(on("desk", SYNCED), "old");
        mirror("desk", "laptop");
        play(on("desk", SYNCED), "new");

        assertThat(slots(on("laptop", SYNCED))).containsExactly("0: new", "auto-0: new", "auto-1: old");
        assertThat(warnings).isEmpty();
    }
}
