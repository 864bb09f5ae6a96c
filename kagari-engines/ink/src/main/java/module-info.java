import org.jspecify.annotations.NullMarked;

/**
 * Plays compiled ink on blade-ink.
 *
 * @provides dev.kagari.api.story.StoryEngine
 */
@NullMarked
module dev.kagari.engines.ink {
    requires blade.ink;
    requires com.fasterxml.jackson.core;
    requires dev.kagari.api;
    requires java.logging;
    requires dev.kagari.json;

    provides dev.kagari.api.story.StoryEngine with
            dev.kagari.engines.ink.InkEngine;
}
