package dev.kagari.backends.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FilesystemBackendTest {
    private static final Key SLOTS = new Key("game/slots");
    private static final Key QUICK = SLOTS.child("quick");
    private static final byte[] OLD = {1, 2, 3};
    private static final byte[] NEW = {4, 5};

    private Backend backend;

    @TempDir
    Path temporary;

    private final List<String> calls = new ArrayList<>();
    private boolean full;
    private int blockedRenames;
    private long waited;

    private Path root() {
        return temporary.resolve("my saves");
    }

    @BeforeEach
    void open() throws IOException {
        backend = new FilesystemBackend(root(), new WatchedDisk(), millis -> waited += millis);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It syncs no folder")
    void writeSyncsTheFileBeforeTheRenameAndEveryNewFolderEntry() throws IOException {
        calls.clear();
        backend.write(QUICK, OLD);
        assertThat(calls)
                .containsSequence("sync slots", "sync game", "sync my saves", "sync " + temporary.getFileName())
                .endsWith("write and sync .writing", "rename to quick", "sync slots");
        calls.clear();
        backend.write(QUICK, NEW);
        assertThat(calls).containsExactly("write and sync .writing", "rename to quick", "sync slots");
    }

    @Test
    void deletingAPrefixRemovesItsFoldersButNoValue() throws IOException {
        var game = new Key("game");
        backend.write(QUICK, OLD);
        assertThatThrownBy(() -> backend.delete(game)).isInstanceOf(IOException.class);
        assertThat(backend.read(QUICK)).isPresent();
        backend.delete(QUICK);
        backend.delete(game);
        assertThat(root().resolve("game")).doesNotExist();
    }

    @Test
    void fullDiskLeavesTheOldValueAndNoDebris() throws IOException {
        backend.write(QUICK, OLD);
        full = true;
        assertThatThrownBy(() -> backend.write(QUICK, NEW))
                .isInstanceOfSatisfying(
                        StorageException.class, e -> assertThat(e.kind()).isEqualTo(StorageException.Kind.FULL))
                .hasMessageContainingAll("quick", "No space left", "free space");
        assertThat(backend.read(QUICK).orElseThrow().bytes()).isEqualTo(OLD);
        assertThat(root().resolve("game/slots/.writing")).doesNotExist();
    }

    @Test
    void blockedRenameIsTriedAgain() throws IOException {
        blockedRenames = 3;
        backend.write(QUICK, NEW);
        assertThat(backend.read(QUICK).orElseThrow().bytes()).isEqualTo(NEW);
        assertThat(waited).isEqualTo(1 + 2 + 3);
    }

    @Test
    void renameThatStaysBlockedFailsWithinTenSecondsAndKeepsTheOldValue() throws IOException {
        backend.write(QUICK, OLD);
        blockedRenames = Integer.MAX_VALUE;
        assertThatThrownBy(() -> backend.write(QUICK, NEW)).hasMessageContaining("permission denied");
        assertThat(waited).isBetween(5_000L, 10_000L);
        assertThat(backend.read(QUICK).orElseThrow().bytes()).isEqualTo(OLD);
    }

    @Test
    void whatACrashOrAnotherProgramLeftIsNotListed() throws IOException {
        backend.write(QUICK, OLD);
        for (String name : List.of(".writing", "Thumbs.db", "desktop.ini", "steam_autocloud.vdf", "quick (copy)")) {
            Files.write(root().resolve("game/slots").resolve(name), new byte[100]);
        }
        assertThat(backend.list(SLOTS)).containsExactly(QUICK);
        assertThat(backend.scan(SLOTS)).hasSize(2);
        backend.write(QUICK, NEW);
        assertThat(backend.read(QUICK).orElseThrow().bytes()).isEqualTo(NEW);
    }

    @Test
    void vanishedOrBlockedStoreIsNotTakenForAnEmptyOne() throws IOException {
        Files.delete(root());
        assertThatThrownBy(() -> backend.read(QUICK)).hasMessageContaining("is gone");
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("is gone");
        assertThatThrownBy(() -> backend.write(QUICK, OLD)).hasMessageContaining("is gone");
        Files.createDirectory(root());
        Files.writeString(root().resolve("game"), "not a folder");
        assertThatThrownBy(() -> backend.read(QUICK)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> backend.list(SLOTS)).isInstanceOf(IOException.class);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A link needs a privilege")
    void brokenLinkIsNotTakenForAnEmptyFolder() throws IOException {
        Files.createSymbolicLink(root().resolve("game"), temporary.resolve("unplugged"));
        assertThatThrownBy(() -> backend.read(QUICK)).hasMessageContaining("link");
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("link");
    }

    private final class WatchedDisk extends Disk {
        @Override
        void writeAndSync(Path file, byte[] bytes) throws IOException {
            calls.add("write and sync " + file.getFileName());
            super.writeAndSync(file, full ? Arrays.copyOf(bytes, 1) : bytes);
            if (full) {
                throw new IOException("No space left on device");
            }
        }

        @Override
        void rename(Path from, Path to) throws IOException {
            calls.add("rename to " + to.getFileName());
            if (blockedRenames-- > 0) {
                throw new AccessDeniedException(to.toString());
            }
            super.rename(from, to);
        }

        @Override
        boolean syncFolder(Path folder) throws IOException {
            calls.add("sync " + folder.getFileName());
            return super.syncFolder(folder);
        }
    }
}
