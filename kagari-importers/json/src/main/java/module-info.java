import org.jspecify.annotations.NullMarked;

/**
 * The {@code json} and {@code preferences} importers.
 *
 * @provides dev.kagari.api.state.Importer
 */
@NullMarked
module dev.kagari.importers.json {
    requires dev.kagari.api;
    requires dev.kagari.json;
    requires java.xml;

    provides dev.kagari.api.state.Importer with
            dev.kagari.importers.json.JsonImporter,
            dev.kagari.importers.json.PreferencesImporter;
}
