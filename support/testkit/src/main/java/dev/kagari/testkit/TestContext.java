package dev.kagari.testkit;

import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a provider is given, without a wiring.
 *
 * @param settings as a wiring would write them
 * @param hostObjects what {@link #host} can find
 */
public record TestContext(String name, Path dataFolder, Map<String, String> settings, List<Object> hostObjects)
        implements Provider.Context {
    public static TestContext in(Path dataFolder) {
        return new TestContext("test", dataFolder, Map.of(), List.of());
    }

    /** For a provider that needs no folder. */
    public static TestContext of(Map<String, String> settings) {
        return new TestContext("test", Path.of(""), settings, List.of());
    }

    public TestContext with(String setting, Object value) {
        var more = new HashMap<>(settings);
        more.put(setting, value.toString());
        return new TestContext(name, dataFolder, more, hostObjects);
    }

    @Override
    public <T> T get(Setting<T> setting) {
        return setting.parse(settings.get(setting.name()));
    }

    @Override
    public <T> Optional<T> host(Class<T> type) {
        return hostObjects.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
