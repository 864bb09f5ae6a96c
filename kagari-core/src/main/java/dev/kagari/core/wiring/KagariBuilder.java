package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.OldSaveReader;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.api.story.Story;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.api.sync.Move;
import dev.kagari.api.tooling.Bindings;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.tooling.WiringReport;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.exchange.OldSaveFile;
import dev.kagari.core.exchange.SaveFiles;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.replay.MigrationValidator;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.Log;
import dev.kagari.core.util.Lazy;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a game's choices, checks them, and opens what they say. */
final class KagariBuilder implements Kagari.Builder, Tooling, Cloneable {

    private @Nullable String game;
    private @Nullable String player;
    private @Nullable Path data;
    private @Nullable String preset;
    private Wiring wiring = Wiring.from(Presets.DEFAULT);
    private @Nullable Path config;
    private @Nullable Path plugins;
    private Supplier<ClassLoader> pluginLoader = KagariBuilder.class::getClassLoader;
    private Bindings bindings = Bindings.NONE;
    private Map<String, Backend> backends = new HashMap<>();
    private Map<Class<?>, Object> provided = new HashMap<>();
    private List<OldSaveFile> oldSaves = List.of();
    private @Nullable String backend;
    private @Nullable Integer manualSlots;
    private @Nullable Integer autoSlots;
    private Consumer<Warning> listener = warning -> Log.warn(warning.message(), null);
    private Consumer<Write> writes = write -> {};
    private Consumer<Move> moves = move -> {};
    private @Nullable Scheduler scheduler;
    private @Nullable Executor executor;
    private Clock clock = Clock.system(ZoneId.systemDefault());

    @Override
    public Kagari.Builder game(String id) {
        game = id;
        return this;
    }

    @Override
    public Kagari.Builder player(String id) {
        player = id;
        return this;
    }

    @Override
    public Kagari.Builder data(Path folder) {
        data = folder;
        return this;
    }

    @Override
    public Kagari.Builder preset(String name) {
        preset = name;
        return this;
    }

    @Override
    public Kagari.Builder backend(String name) {
        backend = name;
        return this;
    }

    @Override
    public Kagari.Builder manualSlots(int count) {
        manualSlots = count;
        return this;
    }

    @Override
    public Kagari.Builder autoSlots(int count) {
        autoSlots = count;
        return this;
    }

    @Override
    public Kagari.Builder onWarning(Consumer<Warning> listener) {
        this.listener = listener;
        return this;
    }

    @Override
    public Kagari.Builder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    @Override
    public Kagari.Builder wiring(Wiring wiring) {
        this.wiring = wiring;
        config = null;
        return this;
    }

    @Override
    public Kagari.Builder config(Path file) {
        config = file;
        return this;
    }

    @Override
    public Kagari.Builder plugins(Path folder) {
        // A second loading would give each class of a plugin a second identity.
        if (!folder.equals(plugins)) {
            plugins = folder;
            pluginLoader = new Lazy<>(() -> Plugins.load(folder, KagariBuilder.class.getClassLoader()));
        }
        return this;
    }

    @Override
    public Kagari.Builder use(String store, Backend backend) {
        backends.put(store, backend);
        return this;
    }

    @Override
    public <T> Kagari.Builder provide(Class<T> type, T object) {
        provided.put(type, object);
        return this;
    }

    @Override
    public Kagari.Builder takeOver(Path file, Slot slot) {
        oldSaves = Lists.concat(oldSaves, List.of(new OldSaveFile(file, slot, null)));
        return this;
    }

    @Override
    public Kagari.Builder takeOver(Path file, Slot slot, OldSaveReader reader) {
        oldSaves = Lists.concat(oldSaves, List.of(new OldSaveFile(file, slot, reader)));
        return this;
    }

    @Override
    public Kagari.Builder onWrite(Consumer<Write> listener) {
        writes = listener;
        return this;
    }

    @Override
    public Kagari.Builder onSync(Consumer<Move> listener) {
        moves = listener;
        return this;
    }

    @Override
    public Kagari.Builder scheduler(Scheduler scheduler) {
        this.scheduler = scheduler;
        return this;
    }

    @Override
    public Kagari.Builder executor(Executor executor) {
        this.executor = executor;
        return this;
    }

    @Override
    public List<ProviderInfo> providers() {
        return catalog().describe();
    }

    @Override
    public <P extends Provider> Map<String, P> discovered(PartKind<P, ?> kind) {
        return new ProviderIndex<>(kind.name(), ServiceLoader.load(kind.providerType(), pluginLoader())).byName();
    }

    @Override
    public ClassLoader pluginLoader() {
        return pluginLoader.get();
    }

    @Override
    public Kagari.Builder with(Bindings others) {
        try {
            var copy = (KagariBuilder) clone();
            copy.backends = new HashMap<>(backends);
            copy.provided = new HashMap<>(provided);
            copy.bindings = others;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public WiringReport check() {
        WiringPlan plan = plan();
        requireUseOfOwnBackends(plan);
        plan.tryOut(hostWithoutStorage(plan));
        boolean isSynced = plan.stores.used().stream().anyMatch(StoreNode.Synced.class::isInstance);
        return new WiringReport(plan.game, plan.isRemote(), isSynced, WiringDiagram.of(plan));
    }

    @Override
    public CheckReport checkPatch(PatchCheck check) throws IOException {
        WiringPlan plan = plan();
        return AuthorTools.find().checkPatch(check, plan.catalog.storyEngines(), fileCodecs(plan), plan.carries);
    }

    @Override
    public void checkMigrations(Story story, Start start) {
        MigrationValidator.validate(story, start);
    }

    @Override
    public Studio studio() {
        return AuthorTools.find().studio(catalog().storyEngines());
    }

    @Override
    public SaveFile inspect(Path file) throws IOException {
        return SaveFiles.inspect(file, fileCodecs(plan()));
    }

    @Override
    public Kagari open() throws IOException {
        return runtime().withSavesFollowed().openAlone(player, oldSaves);
    }

    @Override
    public Players openForPlayers() throws IOException {
        if (!oldSaves.isEmpty()) {
            throw new WiringException(
                    "An old save file belongs to one player, and this opens many. Use importSave for each.");
        }
        return runtime().withSavesFollowed();
    }

    @Override
    public CopyReport copy(CopyJob job, Consumer<CopyReport> progress) throws IOException {
        WiringPlan plan = plan();
        requireGameIf(
                Stream.of(job.from(), job.to())
                        .anyMatch(name -> plan.stores.declared(name).isRemote()),
                plan);
        return tools(plan).copy(job, player, progress);
    }

    @Override
    public Checkup doctor(boolean repairs) throws IOException {
        try (KagariRuntime runtime = runtime()) {
            return runtime.doctor(player).run(repairs);
        }
    }

    @Override
    public Backend openBackend(String store) throws IOException {
        return tools(plan()).open(store);
    }

    @Override
    public void signIn(String store, Consumer<URI> browser) throws IOException {
        tools(plan()).signIn(store, browser);
    }

    private KagariRuntime runtime() throws IOException {
        WiringPlan plan = plan();
        requireUseOfOwnBackends(plan);
        requireGameIf(plan.isRemote(), plan);
        return new KagariRuntime(
                new ComponentFactory(plan, host(plan), clock),
                new Listeners(listener, writes, moves),
                executor,
                scheduler);
    }

    /** A misspelt name would send the saves to another store than was meant. */
    private void requireUseOfOwnBackends(WiringPlan plan) {
        List<String> names =
                plan.stores.backends().stream().map(StoreNode::name).collect(toImmutableList());
        for (String store :
                Lists.concat(backends.keySet(), bindings.parts(Backend.class).keySet())) {
            if (!names.contains(store)) {
                throw new WiringException(
                        String.format("The wiring uses no store named \"%s\". Use one of %s.", store, names));
            }
        }
    }

    private StoreTools tools(WiringPlan plan) {
        return new StoreTools(plan, host(plan), new Listeners(listener, writes, moves));
    }

    private static void requireGameIf(boolean isRemote, WiringPlan plan) {
        if (isRemote && plan.game == null) {
            throw new WiringException(
                    "A remote backend needs the game's name, to tell its saves from those of other games. Give it with --game, or as \"game\" in the wiring.");
        }
    }

    private WiringPlan plan() {
        var own = new HashMap<String, Supplier<Backend>>();
        backends.forEach((store, given) -> own.put(store, () -> given));
        own.putAll(bindings.parts(Backend.class));
        Optional<Wiring> bound = bindings.find(Wiring.class);
        if (config != null && bound.isPresent()) {
            throw new WiringException(
                    String.format("A module binds a Wiring, and %s is one too. Give only one of them.", config));
        }
        WiringSource source = config == null
                ? WiringSource.of(bound.orElse(wiring))
                : WiringFile.read(YamlNode.read(config, System::getenv), preset, own.keySet());
        HistoryStrategy strategy = bindings.find(HistoryStrategy.class).orElse(null);
        return new WiringPlan(
                source,
                new WiringPlan.Overrides(game, preset, backend, manualSlots, autoSlots, strategy, own),
                catalog());
    }

    private ProviderCatalog catalog() {
        return new ProviderCatalog(pluginLoader(), bindings);
    }

    private Codecs fileCodecs(WiringPlan plan) {
        return plan.codecsOf(plan.manual.store(), hostWithoutStorage(plan));
    }

    private HostContext host(WiringPlan plan) {
        return hostIn(folder(plan)
                .orElseThrow(() -> new WiringException(
                        "Kagari does not know whose saves to open. Give the game's name or its data folder.")));
    }

    /** For work that opens no storage, and so can do without a data folder. */
    private HostContext hostWithoutStorage(WiringPlan plan) {
        return hostIn(folder(plan).orElse(Paths.get("")));
    }

    private HostContext hostIn(Path folder) {
        Bindings bound = bindings;
        return new HostContext(folder, type -> bound.find(type).orElse(null)).with(Map.copyOf(provided));
    }

    private Optional<Path> folder(WiringPlan plan) {
        return Optional.ofNullable(data).or(() -> Optional.ofNullable(plan.game).map(DataFolders::folderOf));
    }
}
