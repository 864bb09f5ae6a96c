package dev.kagari.torture.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.backends.local.ImpatientFiles;
import dev.kagari.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The filesystem backend under Windows' rules. */
class WindowsContractTest extends BackendContract {
    private final WindowsRules windows = new WindowsRules(19);
    private final Map<Path, SimulatedDisk> mounted = new ConcurrentHashMap<>();

    @Override
    protected Backend open(Path dataFolder) throws IOException {
        SimulatedDisk disk = mounted.computeIfAbsent(
                dataFolder, same -> new SimulatedDisk(new Node.Folder(), (call, path) -> true, windows));
        return ImpatientFiles.openYielding(disk.path("/Users/Zoe/Saves"));
    }

    @Test
    void namesOfDevicesAreKeysLikeAnyOther(@TempDir Path folder) throws IOException {
        Backend backend = open(folder);
        List<Key> keys = Stream.of("con/nul", "con/aux.save", "con/com1/lpt9.a.b", "con/console")
                .map(Key::new)
                .toList();
        for (Key key : keys) {
            backend.write(key, key.path().getBytes(UTF_8));
        }
        assertThat(backend.list(new Key("con"))).containsExactlyInAnyOrderElementsOf(keys);
        for (Key key : keys) {
            assertThat(backend.read(key).orElseThrow().bytes()).asString().isEqualTo(key.path());
            backend.delete(key);
        }
        assertThat(backend.list(new Key("con"))).isEmpty();
        assertThat(windows.refusals).isPositive();
    }
}
