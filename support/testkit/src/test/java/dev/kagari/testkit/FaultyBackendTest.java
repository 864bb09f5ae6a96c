package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FaultyBackendTest {
    @Test
    void fullDiskHasTheKindThatARealOneHas() {
        var disk = new FaultyBackend();
        disk.inject(FaultyBackend.Fault.FULL);
        IOException failure = assertThrows(IOException.class, () -> disk.write(new Key("quick"), new byte[1]));
        assertEquals(Optional.of(StorageException.Kind.FULL), StorageException.kindOf(failure));
    }
}
