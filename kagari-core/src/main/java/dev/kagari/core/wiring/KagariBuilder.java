package dev.kagari.core.wiring;

import com.google.inject.Guice;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.api.sync.Move;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.tooling.WiringReport;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.exchange.SaveFiles;
import dev.kagari.core.replay.StoryEngines;
import dev.kagari.core.storage.TaskRunner;
import dev.kagari.core.tools.check.PatchChecker;
import dev.kagari.core.tools.preview.DefaultStudio;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a game's choices, checks them, and has Guice put the parts together. */
final class KagariBuilder implements Kagari.Builder, Tooling {

    private @Nullable String game;
    private @Nullable String player;
    private @Nullable Path data;
    private @Nullable String preset;
    private Wiring wiring = Wiring.from(Presets.DEFAULT);
    private @Nullable Path config;
    private @Nullable Path plugins;
    private final Map<String, Backend> backends = new HashMap<>();
    private final Map<Class<?>, Object> provided = new HashMap<>();
    private @Nullable String backend;
    private @Nullable Integer manualSlots;
    private @Nullable Integer autoSlots;
    private Consumer<Warning> listener = warning -> TaskRunner.LOG.log(System.Logger.Level.WARNING, warning.message());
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
        plugins = folder;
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
        return ProviderCatalog.find(plugins).describe();
    }

    @Override
    public WiringReport check() {
        WiringPlan plan = plan();
        unopened(plan).tryOut(plan);
        return new WiringReport(plan.game, plan.isRemote(), plan.isSynced(), WiringDiagram.of(plan));
    }

    @Override
    public CheckReport checkPatch(PatchCheck check) throws IOException {
        WiringPlan plan = plan();
        return new PatchChecker(
                        check,
                        new StoryEngines(plan.catalog.engines().all())::read,
                        unopened(plan).codecs(plan.manual.site()),
                        plan.carries)
                .run();
    }

    @Override
    public Studio studio() {
        return new DefaultStudio(
                new StoryEngines(ProviderCatalog.find(plugins).engines().all()));
    }

    @Override
    public SaveFile inspect(Path file) throws IOException {
        WiringPlan plan = plan();
        return SaveFiles.inspect(file, unopened(plan).codecs(plan.manual.site()));
    }

    @Override
    public Kagari open() throws IOException {
        return inject(Kagari.class);
    }

    @Override
    public Players openForPlayers() throws IOException {
        return inject(Players.class);
    }

    @Override
    public CopyReport copy(CopyJob job, Consumer<CopyReport> progress) throws IOException {
        WiringPlan plan = plan();
        requireGameIf(
                Stream.of(job.from(), job.to())
                        .anyMatch(name -> plan.declared(name).isRemote()),
                plan);
        return utilities(plan).copy(job, player, progress);
    }

    @Override
    public Checkup doctor(boolean repairs) throws IOException {
        try (KagariRuntime hub = inject(KagariRuntime.class)) {
            return hub.rounds().make(repairs);
        }
    }

    @Override
    public Backend openBackend(String store) throws IOException {
        return utilities(plan()).open(store);
    }

    @Override
    public void signIn(String store, Consumer<URI> browser) throws IOException {
        utilities(plan()).signIn(store, browser);
    }

    Choices choices() {
        WiringPlan plan = plan();
        for (String store : backends.keySet()) {
            if (!plan.backendNames().contains(store)) {
                throw new WiringException(
                        "The wiring uses no store named \"%s\". Use one of %s.".formatted(store, plan.backendNames()));
            }
        }
        requireGameIf(plan.isRemote(), plan);
        return new Choices(
                plan,
                player,
                surroundings(plan).dataFolder(),
                Map.copyOf(backends),
                Map.copyOf(provided),
                clock,
                scheduler,
                executor,
                listener,
                writes,
                moves);
    }

    private <T> T inject(Class<T> type) throws IOException {
        return Bindings.unwrapping(Guice.createInjector(new Bindings(choices(), type != Kagari.class))
                .getProvider(type));
    }

    private StoreTools utilities(WiringPlan plan) {
        return new StoreTools(plan, new ComponentFactory(plan.catalog, surroundings(plan)), backends);
    }

    private static void requireGameIf(boolean isRemote, WiringPlan plan) {
        if (isRemote && plan.game == null) {
            throw new WiringException(
                    "A remote backend needs the game's name, to tell its saves from those of other games. Give it with --game, or as \"game\" in the wiring.");
        }
    }

    private HostContext surroundings(WiringPlan plan) {
        Path folder = folder(plan)
                .orElseThrow(() -> new WiringException(
                        "Kagari does not know whose saves to open. Give the game's name or its data folder."));
        return new HostContext(folder, provided::get);
    }

    private WiringPlan plan() {
        WiringSource source = config == null
                ? WiringSource.of(wiring)
                : WiringFile.read(YamlNode.read(config, System::getenv), preset);
        return new WiringPlan(
                source,
                new WiringPlan.Overrides(game, preset, backend, manualSlots, autoSlots),
                ProviderCatalog.find(plugins));
    }

    /** For work that opens no storage, and so can do without a data folder. */
    private ComponentFactory unopened(WiringPlan plan) {
        return new ComponentFactory(plan.catalog, new HostContext(folder(plan).orElse(Path.of("")), provided::get));
    }

    private Optional<Path> folder(WiringPlan plan) {
        return Optional.ofNullable(data).or(() -> Optional.ofNullable(plan.game).map(DataFolders::folderOf));
    }
}
