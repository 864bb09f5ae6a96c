package dev.kagari.acceptance.generated;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the JSON which the generator writes is what a real compiler makes of its source. */
class GeneratedInkTest {
    private static final String COMPILE = """
            const fs = require('fs');
            const [modules, ...files] = process.argv.slice(1);
            const {Compiler} = require(require('path').resolve(modules, 'inkjs/dist/ink-full.js'));
            for (const file of files) {
              fs.writeFileSync(file + '.inkjs', new Compiler(fs.readFileSync(file, 'utf8')).Compile().ToJson());
            }
            """;

    @Test
    @EnabledIfSystemProperty(
            named = "kagari.inkjs",
            matches = ".+",
            disabledReason = "needs Node.js, and -Dkagari.inkjs=DIR with a node_modules folder that holds inkjs")
    void inkjsCompilesTheSourceToTheSameTree(@TempDir Path folder) throws Exception {
        var sources = new ArrayList<String>();
        long first = Long.getLong("kagari.seed", 1);
        for (long seed = first; seed < first + Integer.getInteger("kagari.stories", 300); seed++) {
            Patch patch = Patch.generate(seed);
            for (Flow version : List.of(patch.before(), patch.after())) {
                Path own = folder.resolve("seed-" + seed + (sources.size() % 2 == 0 ? "-old" : "-new"));
                Language.INK.write(version.plot, own);
                sources.add(own.resolve("story.ink").toString());
            }
        }
        var command = new ArrayList<>(List.of("node", "-e", COMPILE, System.getProperty("kagari.inkjs")));
        command.addAll(sources);
        Path log = folder.resolve("log");
        Process node = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(node.waitFor()).as(Files.readString(log)).isZero();

        for (String source : sources) {
            assertThat(tree(source + ".json")).as(source).isEqualTo(tree(source + ".inkjs"));
        }
    }

    private static Object tree(String file) throws IOException {
        return JSON.std.anyFrom(Files.readString(Path.of(file)));
    }
}
