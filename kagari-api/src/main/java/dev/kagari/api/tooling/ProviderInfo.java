package dev.kagari.api.tooling;

import dev.kagari.api.wiring.Setting;
import java.util.List;

/**
 * A provider that was found.
 *
 * @param kind {@code backend}, {@code codec}, {@code timing}, {@code transform}, {@code history}, {@code engine},
 *     {@code importer} or {@code exporter}
 * @param origin its class and module
 */
public record ProviderInfo(String kind, String name, String description, List<Setting<?>> settings, String origin) {}
