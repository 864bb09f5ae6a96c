package dev.kagari.guice;

import static java.util.stream.Collectors.joining;

import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.ProvisionException;
import com.google.inject.TypeLiteral;
import com.google.inject.name.Named;
import com.google.inject.spi.Message;
import dev.kagari.api.Kagari;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.api.sync.Move;
import dev.kagari.api.tooling.Bindings;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gives core what an injector and its parents bind. Thread-safe. */
final class InjectorBindings implements Bindings {
    private final Injector injector;

    // Asked for once, since a binding without a scope would give another provider each time.
    private final Map<Class<?>, List<?>> providers = new ConcurrentHashMap<>();

    private InjectorBindings(Injector injector) {
        this.injector = injector;
    }

    /** A copy of the builder that uses the injector's bindings. */
    static Kagari.Builder applyTo(Kagari.Builder builder, Injector injector) {
        var bindings = new InjectorBindings(injector);
        Kagari.Builder wired = Tooling.of(builder).with(bindings);
        bindings.find(new Key<Consumer<Warning>>() {}).ifPresent(wired::onWarning);
        bindings.find(new Key<Consumer<Write>>() {}).ifPresent(wired::onWrite);
        bindings.find(new Key<Consumer<Move>>() {}).ifPresent(wired::onSync);
        bindings.find(Scheduler.class).ifPresent(wired::scheduler);
        bindings.find(Key.get(Clock.class, ForKagari.class)).ifPresent(wired::clock);
        bindings.find(Key.get(Executor.class, ForKagari.class)).ifPresent(wired::executor);
        return wired;
    }

    /** Guice's own text lists every source, and links to its wiki. */
    static WiringException inWords(Collection<Message> errors) {
        return new WiringException(errors.stream()
                .map(error -> error.getMessage().lines().findFirst().orElse("").replaceFirst("\\.$", "")
                        + error.getSources().stream()
                                .limit(1)
                                .map(source -> " (" + source + ")")
                                .collect(joining()))
                .collect(joining("; ", "The Guice modules do not work: ", ". Mend them.")));
    }

    @Override
    public <T> Map<String, Supplier<T>> parts(Class<T> type) {
        var parts = new TreeMap<String, Supplier<T>>();
        for (Injector level = injector; level != null; level = level.getParent()) {
            for (Binding<T> binding : level.findBindingsByType(TypeLiteral.get(type))) {
                if (binding.getKey().getAnnotation() instanceof Named name) {
                    parts.put(name.value(), () -> get(binding));
                }
            }
        }
        return parts;
    }

    @Override
    public <P extends Provider> List<P> providers(Class<P> type) {
        return providers.computeIfAbsent(type, same -> namedProviders(type)).stream()
                .map(type::cast)
                .toList();
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return find(Key.get(type));
    }

    private <T> Optional<T> find(Key<T> key) {
        return Optional.ofNullable(injector.getExistingBinding(key)).map(InjectorBindings::get);
    }

    private <P extends Provider> List<P> namedProviders(Class<P> type) {
        var found = new ArrayList<P>();
        parts(type).forEach((name, binding) -> {
            P provider = binding.get();
            if (!provider.name().equals(name)) {
                throw new WiringException("The %s that is bound as \"%s\" calls itself \"%s\". Give both one name."
                        .formatted(type.getSimpleName(), name, provider.name()));
            }
            found.add(provider);
        });
        return found;
    }

    /** A store that is unreachable must come through as that, so that it is tried again. */
    private static <T> T get(Binding<T> binding) {
        try {
            T part = binding.getProvider().get();
            if (part == null) {
                throw new WiringException(
                        "The binding at %s gave null. Return a part, and check any name that it looks up."
                                .formatted(binding.getSource()));
            }
            return part;
        } catch (ProvisionException e) {
            for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
            throw e.getCause() == null
                    ? inWords(e.getErrorMessages())
                    : new WiringException("The binding at %s failed: %s".formatted(binding.getSource(), e.getCause()));
        }
    }
}
