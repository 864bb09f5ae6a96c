import org.jspecify.annotations.NullMarked;

/**
 * Replay, slots, meta, history, the save format and the wiring. Games reach it through {@code dev.kagari.api}, or add
 * it to their own injector with {@code dev.kagari.guice}.
 */
@NullMarked
module dev.kagari.core {
    requires com.fasterxml.jackson.jr.ob;
    requires com.google.common;
    requires transitive com.google.guice;
    requires transitive dev.kagari.api;
    requires dev.kagari.json;
    // Guice is an automatic module, so it cannot ask for this or for Guava itself.
    requires jakarta.inject;
    requires org.snakeyaml.engine;

    exports dev.kagari.guice;

    uses dev.kagari.api.state.Exporter;
    uses dev.kagari.api.state.HistoryProvider;
    uses dev.kagari.api.state.Importer;
    uses dev.kagari.api.storage.BackendProvider;
    uses dev.kagari.api.storage.CodecProvider;
    uses dev.kagari.api.storage.TimingProvider;
    uses dev.kagari.api.storage.TransformProvider;
    uses dev.kagari.api.story.StoryEngine;

    provides dev.kagari.api.tooling.Implementation with
            dev.kagari.core.wiring.CoreImplementation;
    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.core.builtin.Synced;
}
