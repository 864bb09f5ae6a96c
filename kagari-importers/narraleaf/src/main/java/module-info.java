import org.jspecify.annotations.NullMarked;

/**
 * The {@code narraleaf} importer and exporter.
 *
 * @provides dev.kagari.api.state.Importer
 * @provides dev.kagari.api.state.Exporter
 */
@NullMarked
module dev.kagari.engines.narraleaf {
    requires dev.kagari.api;
    requires dev.kagari.json;

    provides dev.kagari.api.state.Importer with
            dev.kagari.importers.narraleaf.NarraLeafImporter;
    provides dev.kagari.api.state.Exporter with
            dev.kagari.importers.narraleaf.NarraLeafExporter;
}
