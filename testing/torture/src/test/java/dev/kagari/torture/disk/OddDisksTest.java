package dev.kagari.torture.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.backends.local.ImpatientFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks that refuse a call in a way of their own. */
class OddDisksTest {
    private static final Key KEY = new Key("game/slots/0.save");
    private static final byte[] BYTES = {1, 2, 3};

    private String refusedCall = "";
    private IOException refusal;
    private int refusals = Integer.MAX_VALUE;
    private final SimulatedDisk disk = new SimulatedDisk(new Node.Folder(), (call, path) -> {
        if (call.equals(refusedCall) && refusals-- > 0) {
            throw refusal;
        }
        return true;
    });

    private Backend refusing(String call, IOException failure) throws IOException {
        Backend backend = ImpatientFiles.open(disk.path("/saves"));
        refusedCall = call;
        refusal = failure;
        return backend;
    }

    @Test
    void folderThatCannotBeSyncedStillTakesSaves() throws IOException {
        Backend backend = refusing(SimulatedDisk.SYNC_FOLDER, new IOException("Invalid argument"));
        backend.write(KEY, BYTES);
        assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(BYTES);
        backend.delete(KEY);
        assertThat(backend.read(KEY)).isEmpty();
    }

    @Test
    void folderWhoseSyncFailsDoesNot() throws IOException {
        Backend backend = refusing(SimulatedDisk.SYNC_FOLDER, new IOException("Input/output error"));
        assertThatThrownBy(() -> backend.write(KEY, BYTES)).hasMessageContaining("Input/output error");
    }

    @Test
    void fullDiskIsKnownInAnyLanguageByTheRoomThatIsLeft() throws IOException {
        Backend backend = refusing("write", new IOException("Auf dem Gerät ist kein Speicherplatz mehr verfügbar"));
        assertThat(StorageException.kindOf(catchThrowable(() -> backend.write(KEY, BYTES))))
                .isEmpty();
        disk.room = 4096;
        assertThat(StorageException.kindOf(catchThrowable(() -> backend.write(KEY, BYTES))))
                .contains(StorageException.Kind.FULL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"open", "rename", "unlink"})
    void fileThatIsBusyForAMomentFailsNoCall(String call) throws IOException {
        Backend backend = refusing(call, new FileSystemException("0.save", null, "Device or resource busy"));
        refusals = 2;
        backend.write(KEY, BYTES);
        refusals = 2;
        assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(BYTES);
        refusals = 2;
        backend.delete(KEY);
        assertThat(backend.read(KEY)).isEmpty();
    }
}
