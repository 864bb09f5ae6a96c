package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.contract.Clause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ContractCommandIT {
    @TempDir
    Path folder;

    private Path wiring(String store) throws IOException {
        return Files.writeString(folder.resolve("wiring.yaml"), "backends: {default: " + store + "}");
    }

    private static Map<Path, Long> sizes(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.collect(
                    Collectors.toMap(file -> file, file -> file.toFile().length()));
        }
    }

    @Test
    void soundStoreKeepsTheContractAndIsLeftAsItWas() throws Exception {
        Path data = folder.resolve("data");
        try (Kagari kagari = Kagari.builder().data(data).open()) {
            kagari.start(kagari.readStory(Project.FERRY)).save(Slot.quick());
        }
        Map<Path, Long> before = sizes(data);
        Launch.Result result =
                Launch.kagari("contract", "default", "--data", data).run("");
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
        assertThat(result.out().lines().filter(line -> line.startsWith("ok "))).hasSameSizeAs(Clause.values());
        assertThat(sizes(data)).isEqualTo(before);
    }

    @Test
    void whatAStoreDoesNotPromiseIsShownAsSkipped() throws Exception {
        Launch.Result result = Launch.kagari("contract", "default", "--config", wiring("{type: memory}"))
                .run("");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("skipped  " + Clause.DURABILITY.promise());
    }

    @Test
    void storeThatTheWiringLacksIsABadCall() throws Exception {
        Launch.Result result = Launch.kagari("contract", "cloud", "--config", wiring("{type: memory}"))
                .run("");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("cloud", "[default]").hasLineCount(1);
    }
}
