package dev.kagari.torture.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Runs the fuzz targets, which throw when a promise is broken, on their seeds and on each input that once broke one. */
class KeptInputsTest {
    @TestFactory
    Stream<DynamicTest> saves() throws IOException {
        return tests("save", Seeds.saves(), SaveTarget::fuzzerTestOneInput);
    }

    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        // The engine's own tests run the other seeds.
        return tests("script", List.of(Files.readAllBytes(FuzzSamples.SCRIPT_FILE)), ScriptTarget::fuzzerTestOneInput);
    }

    @TestFactory
    Stream<DynamicTest> imports() throws IOException {
        return tests("import", List.of(), ImportTarget::fuzzerTestOneInput);
    }

    @TestFactory
    Stream<DynamicTest> protocol() throws IOException {
        return tests("protocol", List.of(), ProtocolTarget::fuzzerTestOneInput);
    }

    private static Stream<DynamicTest> tests(String folder, List<byte[]> seeds, ThrowingConsumer<byte[]> target)
            throws IOException {
        var inputs = new ArrayList<Named<byte[]>>();
        seeds.forEach(seed -> inputs.add(Named.of("seed " + inputs.size(), seed)));
        try (Stream<Path> files = Files.list(Path.of("inputs", folder))) {
            for (Path file : files.sorted().toList()) {
                inputs.add(Named.of(file.getFileName().toString(), Files.readAllBytes(file)));
            }
        }
        return DynamicTest.stream(inputs.stream(), target);
    }
}
