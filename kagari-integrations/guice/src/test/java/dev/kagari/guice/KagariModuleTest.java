package dev.kagari.guice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.Provides;
import com.google.inject.Stage;
import com.google.inject.name.Named;
import com.google.inject.name.Names;
import com.google.inject.util.Modules;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.storage.Write;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Setting;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KagariModuleTest {
    @TempDir
    Path folder;

    private final FaultyBackend own = new FaultyBackend();
    private final ManualClock clock = new ManualClock();
    private final ManualExecutor background = new ManualExecutor();

    private Kagari.Builder builder() {
        return Kagari.builder().data(folder).onWarning(warning -> {});
    }

    private Kagari.Builder configured(String yaml) throws IOException {
        return builder().config(Files.writeString(folder.resolve("wiring.yaml"), yaml));
    }

    /** In an injector as strict as a game may make it. */
    private Kagari open(Kagari.Builder builder, Module module) {
        Module game = binder -> {
            binder.requireExplicitBindings();
            binder.bind(Clock.class).toInstance(Clock.systemUTC());
            binder.bind(Clock.class).annotatedWith(ForKagari.class).toInstance(clock);
            binder.bind(Scheduler.class).toInstance(clock);
            binder.bind(Executor.class).annotatedWith(ForKagari.class).toInstance(background);
        };
        return Guice.createInjector(Stage.PRODUCTION, game, new KagariModule(builder), module)
                .getInstance(Kagari.class);
    }

    private static <T> Module named(Class<T> type, String name, T part) {
        return binder -> binder.bind(type).annotatedWith(Names.named(name)).toInstance(part);
    }

    private static String drawing(Kagari.Builder builder, Module... modules) {
        return String.join(
                "\n",
                Tooling.of(KagariModule.wire(builder, List.of(modules))).check().tree());
    }

    private int stored() throws IOException {
        return own.list(new dev.kagari.api.storage.Key("game")).size();
    }

    @Test
    void fileNamesEveryKindOfBoundPart() throws IOException {
        var used = new ConcurrentSkipListSet<String>();
        Module parts = Modules.combine(
                named(Backend.class, "vault", own),
                named(Timing.class, "slowly", (latest, waited) -> Duration.ofSeconds(9)),
                named(Transform.class, "noted", save -> {
                    used.add("transform");
                    return save;
                }),
                named(HistoryStrategy.class, "whole", (from, to) -> {
                    used.add("history");
                    return same -> to;
                }),
                named(Codec.class, "plain", new Codec() {
                    @Override
                    public byte[] encode(byte[] plain) {
                        used.add("codec");
                        return plain;
                    }

                    @Override
                    public byte[] decode(byte[] coded) {
                        return coded;
                    }
                }));
        Kagari.Builder builder = configured("""
                codecs: [plain]
                autosave: {timing: slowly, transforms: [noted], type: singleSlot, backend: vault}
                history: {strategy: whole}
                """);

        try (Kagari kagari = open(builder, parts)) {
            StateGame game = kagari.startState();
            game.commit(Moment.EMPTY);
            game.commit(Moment.EMPTY);
            background.runAll();
            assertThat(stored()).isZero();
            clock.advance(Duration.ofSeconds(9));
            background.runAll();
            assertThat(stored()).isOne();
            assertThat(((SlotEntry.Saved) kagari.slots().get(0)).info().time()).isEqualTo("2026-01-01T00:00Z");
        }

        assertThat(used).containsExactly("codec", "history", "transform");
        assertThat(drawing(builder, parts))
                .contains("slowly [bound]", "noted [bound]", "whole [bound]", "vault: plain [bound] → backend [bound]");
    }

    @Test
    void moduleBuildsTheWiringFromWhatItInjects() throws IOException {
        Module wiring = new AbstractModule() {
            @Provides
            Wiring wiring(FaultyBackend backend) {
                return Wiring.from("novel").autosave(Pipe.singleSlot(Store.of("own", backend)));
            }
        };

        try (Kagari kagari = open(
                builder(),
                Modules.combine(
                        wiring, binder -> binder.bind(FaultyBackend.class).toInstance(own)))) {
            kagari.startState().commit(Moment.EMPTY);
        }

        assertThat(stored()).isOne();
    }

    @Test
    void moduleDecoratesADiscoveredProviderWhichCanAskForTheInjectorsObjects() throws IOException {
        var opened = new ArrayList<Object>();
        Module decorator = new AbstractModule() {
            @Provides
            @Named("filesystem")
            BackendProvider noted(@Discovered Map<String, BackendProvider> discovered) {
                BackendProvider files = discovered.get("filesystem");
                return new BackendProvider() {
                    @Override
                    public String name() {
                        return files.name();
                    }

                    @Override
                    public List<Setting<?>> settings() {
                        return files.settings();
                    }

                    @Override
                    public Backend open(Context context) throws IOException {
                        opened.add(context.host(Clock.class).orElseThrow());
                        return files.open(context);
                    }
                };
            }
        };

        try (Kagari kagari = open(builder(), decorator)) {
            kagari.startState().commit(Moment.EMPTY);
        }

        assertThat(opened).containsExactly(Clock.systemUTC());
        assertThat(folder.resolve("game/player/auto")).isNotEmptyDirectory();
        assertThat(drawing(builder(), decorator)).contains("default: filesystem [bound]");
    }

    @Test
    void bindingsReplaceAPresetsBackendTimingAndStrategyAndItsListeners() throws IOException {
        var heard = new ArrayList<Object>();
        Module replacements = Modules.combine(
                named(Backend.class, "default", own),
                named(Timing.class, "debounced", (latest, waited) -> Duration.ZERO),
                binder -> {
                    binder.bind(new Key<Consumer<Write>>() {}).toInstance(write -> heard.add(write.kind()));
                    binder.bind(HistoryStrategy.class).toInstance((from, to) -> {
                        heard.add("link");
                        return same -> to;
                    });
                });

        try (Kagari kagari = open(builder().preset("desktop"), replacements)) {
            StateGame game = kagari.startState();
            game.commit(Moment.EMPTY);
            game.commit(Moment.EMPTY);
            background.runAll();
            assertThat(heard).containsExactly("link", Write.Kind.AUTOSAVE);
        }

        assertThat(stored()).isOne();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void boundBackendThatIsAwayIsTriedAgain() throws IOException {
        var isAway = new AtomicBoolean(true);
        Module flaky = binder -> binder.bind(Backend.class)
                .annotatedWith(Names.named("vault"))
                .toProvider(() -> {
                    if (isAway.get()) {
                        throw new UncheckedIOException(new IOException("The vault is shut."));
                    }
                    return own;
                });

        try (Kagari kagari = open(configured("autosave: {type: singleSlot, backend: vault}"), flaky)) {
            kagari.startState().commit(Moment.EMPTY);
            assertThatThrownBy(kagari::flush).hasMessageEndingWith("The vault is shut.");
            isAway.set(false);
        }

        assertThat(stored()).isOne();
    }

    @Test
    void serverGetsPlayers() throws IOException {
        try (Players players =
                Guice.createInjector(KagariModule.forPlayers(builder())).getInstance(Players.class)) {
            players.open("kim").startState().commit(Moment.EMPTY);
        }
        assertThat(folder.resolve("game/player-kim/auto")).isNotEmptyDirectory();
    }

    @Test
    void laterModuleOverridesAnEarlierAndOneWithItsOwnBuilderBringsThat() {
        Module desktop = binder -> binder.bind(Wiring.class).toInstance(Wiring.from("desktop"));
        Module novel = binder -> binder.bind(Wiring.class).toInstance(Wiring.from("novel"));

        assertThat(drawing(builder(), novel, desktop)).contains("debounced");
        assertThat(drawing(builder(), desktop, novel)).doesNotContain("debounced");
        assertThat(drawing(builder(), new KagariModule(builder().preset("desktop"))))
                .contains("debounced");
    }

    @Test
    void mistakesAreToldInOneLine() throws IOException {
        Module wiring = binder -> binder.bind(Wiring.class).toInstance(Wiring.from("novel"));
        Module unfinished = binder -> binder.bind(Timing.class).annotatedWith(Names.named("slowly"));
        Module slowly = named(Timing.class, "slowly", (latest, waited) -> Duration.ZERO);
        Kagari.Builder file = configured("autosave: {timing: slowy}");

        assertThatThrownBy(() -> drawing(file, wiring)).hasMessageContaining("Give only one");
        assertThatThrownBy(() -> drawing(file, slowly)).hasMessageContaining("[debounced, immediate, manual, slowly]");
        assertThatThrownBy(() -> drawing(file, unfinished))
                .isInstanceOf(WiringException.class)
                .hasMessageContainingAll("No implementation", "KagariModuleTest")
                .hasMessageNotContaining("\n");
    }

    @Test
    void bindingThatNothingUsesOrThatGivesNothingIsRefused() {
        Module unnamed = binder -> binder.bind(Backend.class).toInstance(own);
        Module empty = binder -> binder.bind(BackendProvider.class)
                .annotatedWith(Names.named("files"))
                .toProvider(() -> null);

        assertThatThrownBy(() -> drawing(builder(), named(Backend.class, "defualt", own)))
                .hasMessageContaining("no store named \"defualt\"");
        assertThatThrownBy(() -> drawing(builder(), unnamed)).hasMessageContaining("Add @Named");
        assertThatThrownBy(() -> drawing(builder(), empty)).hasMessageContainingAll("gave null", "KagariModuleTest");
    }
}
