import org.jspecify.annotations.NullMarked;

/**
 * Compiles and plays {@code .kagari} scripts.
 *
 * @provides dev.kagari.api.story.StoryEngine
 */
@NullMarked
module dev.kagari.engines.script {
    requires dev.kagari.api;

    provides dev.kagari.api.story.StoryEngine with
            dev.kagari.engines.script.ScriptEngine;
}
