package dev.kagari.core.exchange;

import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.Importer;
import dev.kagari.api.wiring.Provider;
import dev.kagari.core.engine.StoryEngines;
import java.util.Collection;
import java.util.Map;

/** The providers that read and write other engines' saves. */
public interface ForeignFormats {
    /** An exporter with its settings. */
    record Writing(Exporter exporter, Provider.Context context) {}

    Collection<Importer> importers();

    StoryEngines engines();

    /** Throws {@link IllegalArgumentException} if there is none of that name, or the settings are not its own. */
    Writing exporter(String name, Map<String, String> settings);
}
