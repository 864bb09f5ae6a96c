import org.jspecify.annotations.NullMarked;

/**
 * Replay, slots, meta, history, the save format and the wiring. Games reach it through {@code dev.kagari.api}.
 */
@NullMarked
module dev.kagari.core {
    requires dev.kagari.api;
    requires java.logging;
    requires dev.kagari.json;
    requires org.snakeyaml.engine;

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
}
