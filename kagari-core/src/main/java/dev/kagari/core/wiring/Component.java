package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.WiringException;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import dev.kagari.core.storage.Secrets;
import dev.kagari.core.storage.StorageWork;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A part of a wiring whose provider has been found and whose settings have been checked. Nothing has been made yet. */
final class Component<T> {
    /** Makes the part. */
    @FunctionalInterface
    interface Factory<T> {
        T create(Provider.Context context) throws IOException;
    }

    /** Where a part comes from. */
    enum Origin {
        PROVIDER(""),
        BOUND_PROVIDER(" [bound]"),
        BOUND(" [bound]"),
        REPLACED(" [replaced]"),
        OBJECT(" [object]");

        private final String mark;

        Origin(String mark) {
            this.mark = mark;
        }
    }

    private final Provider provider;
    private final Origin origin;
    private final Factory<T> factory;
    private final Part<?> part;
    private final WiringSource.Written written;
    private final Map<String, Object> values = new LinkedHashMap<>();

    Component(Provider provider, Origin origin, Factory<T> factory, Part<?> part, WiringSource.Written written) {
        this.provider = provider;
        this.origin = origin;
        this.factory = factory;
        this.part = part;
        this.written = written;
        List<String> known =
                provider.settings().stream().map(Setting::name).sorted().collect(toImmutableList());
        for (String key : part.settings().keySet()) {
            if (!known.contains(key)) {
                throw placeOf(key)
                        .error(String.format(
                                "\"%s\" has no setting \"%s\". %s.",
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

    /** The same part, with an object of the deployer's in place of what its provider would make. */
    Component<T> replacedBy(Supplier<T> object) {
        return new Component<>(provider, Origin.REPLACED, context -> object.get(), part, written);
    }

    Provider provider() {
        return provider;
    }

    /** Whether Kagari has the part made, and so must close it. */
    boolean isOwned() {
        return origin == Origin.PROVIDER || origin == Origin.BOUND_PROVIDER;
    }

    <V> V get(Setting<V> setting) {
        Object value = values.get(setting.name());
        if (value == null) {
            throw new IllegalArgumentException("It reads \"" + setting.name() + "\", which is not among its settings.");
        }
        return setting.type().cast(value);
    }

    /** Equal for two whose settings say that they open the same thing. With no settings, only a name can say so. */
    Object identity(String name, Path dataFolder) {
        return values.isEmpty()
                ? requireNonNullElse(part.object(), name)
                : List.of(
                        provider.name(),
                        values.values().stream()
                                .map(value -> asPlace(value.toString(), dataFolder))
                                .collect(toImmutableList()));
    }

    /** The part as it was given. Empty if Kagari cannot make it again from that, or must not write its settings down. */
    Optional<Part<?>> asRecorded() {
        return origin == Origin.PROVIDER && provider.settings().stream().noneMatch(Setting::secret)
                ? Optional.of(part)
                : Optional.empty();
    }

    boolean isDiscovered() {
        return origin == Origin.PROVIDER;
    }

    Secrets secrets() {
        return new Secrets(provider.settings().stream()
                .filter(Setting::secret)
                .map(setting -> String.valueOf(values.get(setting.name())))
                .collect(toImmutableList()));
    }

    /** Makes a part that needs no storage, and words a refusal as an error in the wiring. */
    T create(HostContext host) {
        try {
            return open(provider.name(), host);
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    /** The same for a part that may fail on storage. {@code name} is what the wiring calls it. */
    T open(String name, HostContext host) throws IOException {
        return guarding(() -> requireNonNull(factory.create(context(name, host)), "it returned null"));
    }

    /** Runs a provider's code, whose failure must show no secret. */
    <R> R guarding(StorageWork<R> work) throws IOException {
        try {
            return work.run();
        } catch (IOException e) {
            throw secrets().hiddenIn(e);
        } catch (UncheckedIOException e) {
            throw secrets().hiddenIn(requireNonNull(e.getCause()));
        } catch (Throwable e) {
            throw refusal(e);
        }
    }

    Provider.Context context(String name, HostContext host) {
        return new Provider.Context() {
            @Override
            public <V> V get(Setting<V> setting) {
                return Component.this.get(setting);
            }

            @Override
            public Path dataFolder() {
                return host.dataFolder();
            }

            @Override
            public String name() {
                return name;
            }

            @Override
            public <V> Optional<V> host(Class<V> type) {
                return Optional.ofNullable(type.cast(host.host().apply(type)));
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
                .collect(toImmutableList());
        return provider.name() + (shown.isEmpty() ? "" : "(" + String.join(", ", shown) + ")") + origin.mark;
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

    private WiringException refusal(Throwable failure) {
        String why = failure instanceof IllegalArgumentException || failure instanceof WiringException
                ? String.valueOf(failure.getMessage())
                : failure.toString();
        if (!isOwned() && failure instanceof WiringException) {
            // A binding has named itself, and no provider had a part in it.
            return new WiringException(secrets().hiddenIn(why));
        }
        return written.place()
                .error(String.format(
                        "the provider \"%s\" cannot be set up. %s",
                        provider.name(), secrets().hiddenIn(why)));
    }

    private SourceLocation placeOf(String setting) {
        return written.places().getOrDefault(setting, written.place());
    }
}
