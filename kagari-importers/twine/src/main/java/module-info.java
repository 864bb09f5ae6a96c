import org.jspecify.annotations.NullMarked;

/**
 * The {@code sugarcube} and {@code harlowe} importers, and the {@code sugarcube} exporter.
 *
 * @provides dev.kagari.api.state.Importer
 * @provides dev.kagari.api.state.Exporter
 */
@NullMarked
module dev.kagari.engines.twine {
    requires dev.kagari.api;
    requires dev.kagari.json;

    provides dev.kagari.api.state.Importer with
            dev.kagari.importers.twine.HarloweImporter,
            dev.kagari.importers.twine.SugarCubeImporter;
    provides dev.kagari.api.state.Exporter with
            dev.kagari.importers.twine.SugarCubeExporter;
}
