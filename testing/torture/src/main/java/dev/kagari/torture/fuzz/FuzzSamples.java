package dev.kagari.torture.fuzz;

import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.engines.ink.InkEngine;
import dev.kagari.engines.script.ScriptEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The project's own stories and saves. Everything here runs in the {@code torture} folder. */
final class FuzzSamples {
    static final Path ROOT = Path.of("../..");
    static final Path ACCEPTANCE = ROOT.resolve("testing/acceptance/src/test/resources");
    static final Path SCRIPT_FILE = Path.of("stories/inn.kagari");

    static final Story SCRIPT = read(new ScriptEngine(), SCRIPT_FILE);
    static final Story INK = read(new InkEngine(), ACCEPTANCE.resolve("stories/lodge.ink.json"));
    static final Story PATCHED_INK = read(new InkEngine(), ACCEPTANCE.resolve("stories/lodge-soup.ink.json"));

    private FuzzSamples() {}

    private static Story read(StoryEngine engine, Path file) {
        try {
            return engine.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
