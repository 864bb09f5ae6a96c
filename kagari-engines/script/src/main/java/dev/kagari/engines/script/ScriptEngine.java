package dev.kagari.engines.script;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.engines.script.compile.Compiler;
import dev.kagari.engines.script.run.ScriptStory;
import dev.kagari.engines.script.syntax.Item;
import dev.kagari.engines.script.syntax.Problems;
import dev.kagari.engines.script.syntax.Sources;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The engine for the language of docs/script.md. */
public final class ScriptEngine implements StoryEngine {
    // Enough for the deepest nesting that the parser allows, whatever is left of the caller's own stack.
    private static final long COMPILER_STACK_BYTES = 128L << 20;

    @Override
    public String name() {
        return ScriptStory.ENGINE;
    }

    @Override
    public List<String> extensions() {
        return List.of(".kagari");
    }

    @Override
    public Story read(Path file) throws IOException {
        var compilation = new FutureTask<>(() -> compile(file));
        new Thread(null, compilation, "kagari-compiler", COMPILER_STACK_BYTES).start();
        try {
            return compilation.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the compiler was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof StoryException problems ? problems : new IllegalStateException(e.getCause());
        }
    }

    private static Story compile(Path file) throws IOException {
        var problems = new Problems();
        var sources = new Sources(problems);
        Item.Mod crate = sources.parseRoot(file);
        problems.throwIfAny();
        String name = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.kagari$", "");
        return new ScriptStory(Compiler.compile(crate, problems), sources.hash(), name);
    }
}
