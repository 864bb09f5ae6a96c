package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.WiringException;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import dev.kagari.core.storage.Secrets;
import dev.kagari.core.storage.StorageCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A provider with settings that have been checked. */
final class ConfiguredProvider<P extends Provider> {
    private final P provider;
    private final WiringSource.Written written;
    private final Map<String, Object> values = new LinkedHashMap<>();

    ConfiguredProvider(P provider, Part<?> part, WiringSource.Written written) {
        this.provider = provider;
        this.written = written;
        List<String> known =
                provider.settings().stream().map(Setting::name).sorted().toList();
        for (String key : part.settings().keySet()) {
            if (!known.contains(key)) {
                throw placeOf(key)
                        .error("\"%s\" has no setting \"%s\". %s."
                                .formatted(
                                        provider.name(),
                                        key,
                                        known.isEmpty() ? "It has none, so remove this one" : "Use one of " + known));
            }
        }
        for (Setting<?> setting : provider.settings()) {
            try {
                values.put(setting.name(), setting.parse(part.settings().get(setting.name())));
            } catch (IllegalArgumentException e) {
                throw placeOf(setting.name()).error("in \"" + provider.name() + "\", " + e.getMessage());
            }
        }
    }

    P provider() {
        return provider;
    }

    <T> T get(Setting<T> setting) {
        Object value = values.get(setting.name());
        if (value == null) {
            throw new IllegalArgumentException("It reads \"" + setting.name() + "\", which is not among its settings.");
        }
        return setting.type().cast(value);
    }

    /** Equal for two whose settings say that they open the same thing. With no settings, only a name can say so. */
    Object identity(String name, Path dataFolder) {
        return values.isEmpty()
                ? name
                : List.of(
                        provider.name(),
                        values.values().stream()
                                .map(value -> asPlace(value.toString(), dataFolder))
                                .toList());
    }

    /** One folder has many spellings. */
    private static Object asPlace(String setting, Path dataFolder) {
        try {
            Path path = dataFolder.resolve(setting).toAbsolutePath().normalize();
            return Files.exists(path) ? path.toRealPath() : path;
        } catch (InvalidPathException | IOException e) {
            return setting;
        }
    }

    Secrets secrets() {
        return new Secrets(provider.settings().stream()
                .filter(Setting::secret)
                .map(setting -> String.valueOf(values.get(setting.name())))
                .toList());
    }

    /** Has the provider make something, and words a refusal as an error in the wiring. */
    <T> T create(HostContext surroundings, BiFunction<P, Provider.Context, T> factory) {
        try {
            return requireNonNull(factory.apply(provider, context(provider.name(), surroundings)), "it returned null");
        } catch (RuntimeException | LinkageError e) {
            throw refusal(e);
        }
    }

    /** The same for work that may fail on storage, whose failure must show no secret. */
    <T> T guarding(StorageCall.Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (RuntimeException | LinkageError e) {
            throw refusal(e);
        } catch (IOException e) {
            throw secrets().hiddenIn(e);
        }
    }

    private WiringException refusal(Throwable failure) {
        String why =
                failure instanceof IllegalArgumentException ? String.valueOf(failure.getMessage()) : failure.toString();
        return written.place()
                .error("the provider \"%s\" cannot be set up. %s"
                        .formatted(provider.name(), secrets().hiddenIn(why)));
    }

    Provider.Context context(String name, HostContext surroundings) {
        return new Provider.Context() {
            @Override
            public <T> T get(Setting<T> setting) {
                return ConfiguredProvider.this.get(setting);
            }

            @Override
            public Path dataFolder() {
                return surroundings.dataFolder();
            }

            @Override
            public String name() {
                return name;
            }

            @Override
            public <T> Optional<T> host(Class<T> type) {
                return Optional.ofNullable(type.cast(surroundings.host().apply(type)));
            }
        };
    }

    /** With its settings as they were written, so that nothing from the environment shows, and no secret. */
    @Override
    public String toString() {
        List<String> shown = provider.settings().stream()
                .filter(setting -> written.texts().containsKey(setting.name()))
                .map(setting -> setting.name() + ": "
                        + (setting.secret() ? "***" : written.texts().get(setting.name())))
                .toList();
        return provider.name() + (shown.isEmpty() ? "" : "(" + String.join(", ", shown) + ")");
    }

    private SourceLocation placeOf(String setting) {
        return written.places().getOrDefault(setting, written.place());
    }
}
