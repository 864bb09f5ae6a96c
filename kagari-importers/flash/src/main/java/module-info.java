import org.jspecify.annotations.NullMarked;

/**
 * The {@code flash} importer.
 *
 * @provides dev.kagari.api.state.Importer
 */
@NullMarked
module dev.kagari.engines.flash {
    requires dev.kagari.api;
    requires dev.kagari.json;

    provides dev.kagari.api.state.Importer with
            dev.kagari.importers.flash.FlashImporter;
}
