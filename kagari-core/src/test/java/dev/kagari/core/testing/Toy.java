package dev.kagari.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.hash.Hashing;
import dev.kagari.api.CallResult;
import dev.kagari.api.Option;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.CarriableStory;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.LineHints;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.StableDrawStory;
import dev.kagari.api.story.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A story engine for tests, with statements separated by semicolons.
 *
 * <pre>
 * Some text {x}     a line                  :name         a label, which is also a place
 * ? A > name | B    a choice                -> name       a jump
 * ?id A=a | B=b     one with stable IDs     ask id        a question, answered into the variable "name"
 * x += 2            a sum                   x += f()      a sum with the host's result;  f() discards it
 * x += roll         a seeded draw           mark m, count c, fail, end
 * Mei~Hello         a line with a speaker   ? A$1 | B$2   options with values
 * ^You knock        a line in an option     x += f?       the host's result, or else 1
 * x += @r1.a        a draw with that use, which comes out differently in each version unless it is replayed
 * </pre>
 */
public final class Toy implements CarriableStory, StableDrawStory {
    private static final Pattern SUM = Pattern.compile("(\\w+) \\+= (\\S+)");

    private final String source;
    private final List<String> code;
    private final boolean snapshots;

    /** How many steps all runs have taken. */
    public int steps;

    public Toy(String source) {
        this(source, true);
    }

    public Toy(String source, boolean snapshots) {
        this.source = source;
        this.code = Stream.of(source.split(";", -1)).map(String::strip).toList();
        this.snapshots = snapshots;
    }

    @Override
    public String engine() {
        return "toy";
    }

    @Override
    public String hash() {
        return Hashing.sha256().hashUnencodedChars(source).toString();
    }

    @Override
    public boolean hasPlace(String place) {
        return place.isEmpty() || code.contains(":" + place);
    }

    @Override
    public Set<Draw.Id> drawsIn(String place) {
        return code.stream()
                .skip(place.isEmpty() ? 0 : code.indexOf(":" + place) + 1)
                .takeWhile(statement -> hasPlace(place) && !statement.startsWith(":"))
                .filter(statement -> statement.contains("@"))
                .map(statement -> drawId(statement.substring(statement.indexOf('@'))))
                .collect(toSet());
    }

    private static Draw.Id drawId(String term) {
        int dot = term.indexOf('.');
        return new Draw.Id(term.charAt(1), term.substring(2, dot), term.substring(dot + 1));
    }

    /** Only if a choice still has the saved one's place among the statements. */
    @Override
    public Snapshot carry(Snapshot old, Carrying save) {
        var run = (ToyRun) restore(old, null);
        if (run.next >= code.size() || !code.get(run.next).startsWith("?")) {
            throw new StoryException(StoryException.Kind.RUNTIME, "its choice is gone");
        }
        run.current = run.next;
        run.variables.keySet().removeIf(name -> !source.contains(name));
        return run.snapshot().orElseThrow();
    }

    @Override
    public Run start(Opening opening, Host host) {
        var run = new ToyRun(host);
        run.random = opening.seed();
        code.stream()
                .map(SUM::matcher)
                .filter(Matcher::matches)
                .forEach(sum -> run.variables.put(sum.group(1), Value.of(0)));
        if (opening.entry() != null && !hasPlace(opening.entry())) {
            throw new StoryException(StoryException.Kind.MISSING_ENTRY, "no such entry");
        } else if (!run.variables.keySet().containsAll(opening.variables().keySet())) {
            throw new StoryException(StoryException.Kind.ARGUMENTS, "No such variable.");
        }
        run.variables.putAll(opening.variables());
        run.next = opening.entry() == null ? 0 : code.indexOf(":" + opening.entry());
        return run;
    }

    @Override
    public Run restore(Snapshot snapshot, Host host) {
        String[] parts = new String(snapshot.bytes(), UTF_8).split(";", -1);
        var run = new ToyRun(host);
        run.next = Integer.parseInt(parts[0]);
        run.random = Long.parseLong(parts[1]);
        for (int i = 2; i < parts.length; i += 2) {
            String value = parts[i + 1];
            run.variables.put(parts[i], parts[i].equals("name") ? Value.of(value) : Value.of(Long.parseLong(value)));
        }
        return run;
    }

    private static String show(Value value) {
        return value instanceof Value.Int number ? "" + number.value() : ((Value.Text) value).value();
    }

    private final class ToyRun implements RestorableRun {
        private final Host host;
        private final Map<String, Value> variables = new TreeMap<>();
        private int next;
        private int current;
        private long random;

        ToyRun(Host host) {
            this.host = host;
        }

        @Override
        public Step advance() {
            steps++;
            while (true) {
                current = next++;
                String statement = current < code.size() ? code.get(current) : "end";
                Matcher sum = SUM.matcher(statement);
                if (statement.equals("end")) {
                    return new Step.End(List.of());
                } else if (statement.equals("fail")) {
                    throw new StoryException(StoryException.Kind.RUNTIME, "The toy broke.");
                } else if (statement.startsWith("?")) {
                    return choice(statement);
                } else if (statement.startsWith("ask ")) {
                    return new Step.Question(place(), statement.substring(4), "Well?");
                } else if (statement.startsWith("-> ")) {
                    next = code.indexOf(":" + statement.substring(3));
                } else if (statement.startsWith("mark ")) {
                    host.emit(new Effect.Mark(statement.substring(5)));
                } else if (statement.startsWith("count ")) {
                    host.emit(new Effect.Add(statement.substring(6), 1));
                } else if (sum.matches()) {
                    long before = ((Value.Int) variables.get(sum.group(1))).value();
                    variables.put(sum.group(1), Value.of(before + amount(sum.group(2), true)));
                } else if (statement.endsWith("()")) {
                    amount(statement, false);
                } else if (!statement.startsWith(":") && !statement.isEmpty()) {
                    return line(statement);
                }
            }
        }

        @Override
        public void choose(int option) {
            String[] arm = arms(code.get(current))[option].split(" > ", -1);
            next = arm.length == 1 ? next : code.indexOf(":" + arm[1]);
        }

        @Override
        public void answer(String text) {
            variables.put("name", Value.of(text));
        }

        @Override
        public CallResult perform(Command command) {
            if (command instanceof Command.SetVariable set
                    && variables.containsKey(set.name())
                    && set.value() instanceof Value.Int) {
                variables.put(set.name(), set.value());
            } else if (command instanceof Command.Jump jump && hasPlace(jump.target())) {
                next = code.indexOf(":" + jump.target());
            } else {
                throw new IllegalArgumentException("The toy cannot do " + command);
            }
            return new CallResult(Value.NULL, "");
        }

        @Override
        public Map<String, Value> variables() {
            return Map.copyOf(variables);
        }

        @Override
        public Screen screen() {
            return Screen.EMPTY;
        }

        @Override
        public Optional<Snapshot> snapshot() {
            var state = new StringBuilder(current + ";" + random);
            variables.forEach(
                    (name, value) -> state.append(';').append(name).append(';').append(show(value)));
            // A line would be worded again on restoring, with what the host has set since.
            boolean faithful =
                    snapshots && (current >= code.size() || !code.get(current).contains("{"));
            return faithful ? Optional.of(() -> state.toString().getBytes(UTF_8)) : Optional.empty();
        }

        private long amount(String term, boolean used) {
            if (term.equals("roll")) {
                random = new Random(random).nextLong();
                return Math.floorMod(random, 1000);
            } else if (term.startsWith("@")) {
                long outcome = Math.floorMod(Objects.hash(source, current), 1_000_000);
                return DrawHost.of(host).draw(new Draw(place(), drawId(term), 0, 1_000_000, outcome));
            } else if (term.endsWith("?")) {
                var request = new Host.Request(term.replace("?", ""), List.of(), used, true);
                return host.call(request).map(Value::asLong).orElse(1L);
            } else if (term.endsWith("()")) {
                var request = new Host.Request(term.replace("()", ""), List.of(), used, false);
                return host.call(request).orElseThrow(() -> new StoryException(StoryException.Kind.RUNTIME, "No host."))
                                instanceof Value.Int number
                        ? number.value()
                        : 0;
            }
            return Long.parseLong(term);
        }

        private Step line(String statement) {
            String text = statement;
            for (var variable : variables.entrySet()) {
                text = text.replace("{" + variable.getKey() + "}", show(variable.getValue()));
            }
            int tilde = text.indexOf('~');
            String speaker = tilde < 0 ? null : text.substring(0, tilde);
            boolean isOwn = text.startsWith("^");
            String said = text.substring(isOwn ? 1 : tilde + 1);
            return new Step.Line(
                    place(), speaker, said, List.of(), null, new LineHints(occurrence(), isOwn ? said.length() : 0));
        }

        private LineHints.Occurrence occurrence() {
            return new LineHints.Occurrence(
                    Collections.frequency(code.subList(0, current + 1), code.get(current)),
                    Collections.frequency(code, code.get(current)));
        }

        private Step choice(String statement) {
            String id = statement.substring(1, statement.indexOf(' '));
            var options = new ArrayList<Option>();
            for (String arm : arms(statement)) {
                String[] named = arm.split(" > ", -1)[0].split("=", -1);
                boolean stable = named.length > 1;
                String[] valued = named[0].split("\\$", -1);
                String value = valued.length > 1 ? valued[1] : null;
                options.add(new Option(stable ? named[1] : "#" + options.size(), stable, valued[0], List.of(), value));
            }
            return new Step.Choice(place(), id.isEmpty() ? null : id, options, List.of());
        }

        private String[] arms(String statement) {
            return statement.substring(statement.indexOf(' ') + 1).split(" \\| ", -1);
        }

        private String place() {
            for (int i = current; i >= 0; i--) {
                if (code.get(i).startsWith(":")) {
                    return code.get(i).substring(1);
                }
            }
            return "";
        }
    }
}
