import org.jspecify.annotations.NullMarked;

/**
 * Replay, slots, meta, the save format and the wiring. Games reach it through {@code dev.kagari.api} alone.
 *
 * @uses dev.kagari.api.storage.BackendProvider
 * @uses dev.kagari.api.story.StoryEngine
 * @provides dev.kagari.api.Kagari.Implementation
 */
@NullMarked
module dev.kagari.core {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.jr.ob;
    requires com.google.common;
    requires com.google.guice;
    requires dev.kagari.api;
    // Guice is an automatic module, so it cannot ask for this or for Guava itself.
    requires jakarta.inject;

    opens dev.kagari.core.wiring to
            com.google.guice;

    uses dev.kagari.api.storage.BackendProvider;
    uses dev.kagari.api.story.StoryEngine;

    provides dev.kagari.api.Kagari.Implementation with
            dev.kagari.core.wiring.Core;
}
