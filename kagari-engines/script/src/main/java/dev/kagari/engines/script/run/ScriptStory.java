package dev.kagari.engines.script.run;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled script as a story. */
public final class ScriptStory implements RestorableStory, OutlinedStory {
    public static final String ENGINE = "script";

    private final Program program;
    private final String hash;
    private final Outline outline;
    private final long fingerprint;
    private final Map<String, Integer> staticIndexes = new HashMap<>();
    private final String name;
    private final Set<String> shared;
    private @Nullable ScriptSites sites;

    public ScriptStory(Program program, String hash, String name) {
        this.program = program;
        this.name = name;
        this.shared = program.calledFromSeveralPlaces();
        this.hash = hash;
        this.outline = program.outline();
        this.fingerprint = program.fingerprint();
        program.statics().forEach(variable -> staticIndexes.put(variable.path(), staticIndexes.size()));
    }

    @Override
    public String engine() {
        return ENGINE;
    }

    @Override
    public String hash() {
        return hash;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isShared(String place) {
        return shared.contains(place);
    }

    @Override
    public boolean hasPlace(String place) {
        return program.functions().containsKey(place);
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public List<Site> sites() {
        return siteIndex().all();
    }

    @Override
    public Opening resolve(Opening opening) {
        Routine entry = entry(opening.entry());
        try {
            List<Value> arguments = Stream.of(arguments(entry, opening.arguments(), HostValues::fromEither))
                    .map(HostValues::toRecorded)
                    .collect(toImmutableList());
            return new Opening(opening.seed(), entry.path, arguments, opening.variables(), opening.streams());
        } catch (IllegalArgumentException e) {
            throw misfit(e);
        }
    }

    @Override
    public Run start(Opening opening, Host host) {
        Routine entry = entry(opening.entry());
        var positions = new HashMap<String, RandomStreams.Position>();
        opening.streams().forEach((name, key) -> positions.put(name, new RandomStreams.Position(key, 0)));
        var machine = new Machine(
                program.statics().stream().map(Program.Static::initial).toArray(), null);
        var run = new ScriptRun(
                this, host, machine, new RandomStreams(opening.seed(), positions), new LazyScreen(Screen.EMPTY));
        try {
            machine.begin(entry, arguments(entry, opening.arguments(), HostValues::fromRecorded));
            opening.variables().forEach((name, value) -> run.perform(new Command.SetVariable(name, value)));
        } catch (IllegalArgumentException e) {
            throw misfit(e);
        }
        return run;
    }

    @Override
    public Run restore(Snapshot snapshot, Host host) {
        ScriptSnapshot state =
                snapshot instanceof ScriptSnapshot own ? own : SnapshotFormat.read(snapshot.bytes(), this);
        return state.resume(host);
    }

    synchronized ScriptSites siteIndex() {
        if (sites == null) {
            sites = new ScriptSites(program);
        }
        return sites;
    }

    Program program() {
        return program;
    }

    long fingerprint() {
        return fingerprint;
    }

    int staticIndex(String path) {
        Integer index = staticIndexes.get(path);
        if (index == null) {
            throw new IllegalArgumentException("The script has no `static mut` with the path \"" + path + "\".");
        }
        return index;
    }

    Routine function(String path) {
        Routine function = program.functions().get(path);
        if (function == null) {
            throw new IllegalArgumentException("The script has no function with the path \"" + path + "\".");
        }
        return function;
    }

    static Object[] arguments(Routine routine, List<Value> given, BiFunction<Value, Type, Object> reader) {
        String signature =
                routine.parameters.stream().map(Type::label).collect(Collectors.joining(", ", routine.path + "(", ")"));
        if (given.size() != routine.parameters.size()) {
            throw new IllegalArgumentException(String.format(
                    "%s takes %s argument(s), but was given %s.", signature, routine.parameters.size(), given.size()));
        }
        try {
            return IntStream.range(0, given.size())
                    .mapToObj(i -> reader.apply(given.get(i), routine.parameters.get(i)))
                    .toArray();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("For " + signature + ", " + e.getMessage(), e);
        }
    }

    private Routine entry(@Nullable String path) {
        Map<String, Routine> entries = program.entries();
        Routine entry = path == null && entries.size() == 1
                ? entries.values().iterator().next()
                : entries.get(path);
        if (entry == null) {
            throw new StoryException(
                    StoryException.Kind.MISSING_ENTRY,
                    (path == null ? "The script has several entries" : "The script has no entry \"" + path + "\"")
                            + ". Start at one of " + entries.keySet() + ".");
        }
        return entry;
    }

    private static StoryException misfit(IllegalArgumentException cause) {
        return new StoryException(StoryException.Kind.ARGUMENTS, String.valueOf(cause.getMessage()));
    }
}
