import org.jspecify.annotations.NullMarked;

/**
 * Replay, slots, meta, history, the save format and the wiring. Games reach it through {@code dev.kagari.api}.
 */
@NullMarked
@SuppressWarnings({"module", "exports"}) // The tools are built later, and read all that they need themselves.
module dev.kagari.core {
    requires dev.kagari.api;
    requires java.logging;
    requires dev.kagari.json;
    requires org.snakeyaml.engine;

    exports dev.kagari.core.engine to
            dev.kagari.tools;
    exports dev.kagari.core.exchange to
            dev.kagari.tools;
    exports dev.kagari.core.format to
            dev.kagari.tools;
    exports dev.kagari.core.game to
            dev.kagari.tools;
    exports dev.kagari.core.replay to
            dev.kagari.tools;
    exports dev.kagari.core.save to
            dev.kagari.tools;
    exports dev.kagari.core.storage to
            dev.kagari.tools;
    exports dev.kagari.core.trace to
            dev.kagari.tools;
    exports dev.kagari.core.wiring to
            dev.kagari.tools;

    uses dev.kagari.core.wiring.AuthorTools;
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
