package dev.kagari.core.wiring;

import dev.kagari.api.Warning;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.api.sync.Move;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a builder has gathered, checked and ready to be bound. */
record Choices(
        WiringPlan plan,

        @Nullable String player,
        Path dataFolder,
        Map<String, Backend> backends,
        Map<Class<?>, Object> provided,
        Clock clock,
        @Nullable Scheduler scheduler,
        @Nullable Executor executor,
        Consumer<Warning> warnings,
        Consumer<Write> writes,
        Consumer<Move> moves) {}
