import org.jspecify.annotations.NullMarked;

/**
 * Kagari for games ({@code dev.kagari.api}, and {@code .state} for those that cannot be replayed), for authors ({@code
 * .check} and {@code .preview}), for deployers ({@code .wiring} and {@code .sync}), and for those who add storage
 * ({@code .storage}) or a story engine ({@code .story}).
 */
@NullMarked
@SuppressWarnings("module") // Those to which the tooling is exported are built later.
module dev.kagari.api {
    requires static transitive org.jspecify;

    exports dev.kagari.api;
    exports dev.kagari.api.storage;
    exports dev.kagari.api.check;
    exports dev.kagari.api.preview;
    exports dev.kagari.api.state;
    exports dev.kagari.api.story;
    exports dev.kagari.api.story.landmarks;
    exports dev.kagari.api.sync;
    exports dev.kagari.api.wiring;
    exports dev.kagari.api.backport to
            dev.kagari.backends.local,
            dev.kagari.core,
            dev.kagari.engines.flash,
            dev.kagari.engines.ink,
            dev.kagari.engines.narraleaf,
            dev.kagari.engines.script,
            dev.kagari.engines.twine,
            dev.kagari.importers.json,
            dev.kagari.jackson,
            dev.kagari.json,
            dev.kagari.tools;
    exports dev.kagari.api.diff to
            dev.kagari.core;
    exports dev.kagari.api.tooling to
            dev.kagari.guice,
            dev.kagari.core,
            dev.kagari.cli;

    uses dev.kagari.api.tooling.Implementation;
}
