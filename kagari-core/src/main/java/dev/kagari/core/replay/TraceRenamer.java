package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Migrations;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Opening;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.RecordedDraw;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts today's names into a trace. */
final class TraceRenamer {
    private final Migrations migrations;
    private final Map<String, String> known = new HashMap<>();

    TraceRenamer(Migrations migrations) {
        this.migrations = migrations;
    }

    Trace rename(Trace trace) {
        Opening old = trace.opening();
        var streams = new HashMap<String, Long>();
        new TreeMap<>(old.streams()).forEach((name, key) -> streams.putIfAbsent(name(name), key));
        var variables = new HashMap<String, Value>();
        old.variables().forEach((name, value) -> variables.put(name(name), value(value)));
        var opening = new Opening(
                old.seed(),
                old.entry() == null ? null : name(old.entry()),
                values(old.arguments()),
                variables,
                streams);
        List<Turn> turns = trace.turns().toList().stream()
                .map(turn -> new Turn(
                        segment(turn.segment()),
                        input(turn.input(), turn.segment().stop())))
                .collect(toImmutableList());
        return new Trace(opening, trace.origin(), PersistentList.of(turns), segment(trace.last()));
    }

    private Segment segment(Segment segment) {
        List<RecordedDraw> draws = segment.draws().stream()
                .map(drawn -> new RecordedDraw(
                        name(drawn.place()), drawn.id(), drawn.outcome(), drawn.label(), drawn.callers()))
                .collect(toImmutableList());
        return new Segment(
                segment.at(),
                segment.steps(),
                segment.response(),
                segment.leads(),
                stop(segment.stop()),
                segment.lines(),
                segment.results(),
                draws);
    }

    private Stop stop(Stop stop) {
        if (stop instanceof Stop.Line line) {
            return new Stop.Line(
                    name(line.place()),
                    line.speaker(),
                    line.text(),
                    line.occurrence(),
                    line.repeats(),
                    line.landmark());
        } else if (stop instanceof Stop.Menu menu) {
            return new Stop.Menu(
                    name(menu.place()), menu.id() == null ? null : name(menu.id()), menu.options(), menu.landmarks());
        }
        if (stop instanceof Stop.End end && end.lastPlace() != null) {
            return new Stop.End(name(end.place()), end.landmark());
        }
        return stop instanceof Stop.Question question ? new Stop.Question(name(question.id())) : stop;
    }

    private Input input(Input input, Stop stop) {
        if (input instanceof Input.Selection taken) {
            // Where a choice has no ID, an option's is the author's own word, or names a landmark of the save's story.
            String id = stop instanceof Stop.Menu menu && menu.id() != null ? name(taken.id()) : taken.id();
            return new Input.Selection(taken.index(), id, taken.stable(), taken.text(), taken.value());
        }
        return input instanceof Input.HostCommand order ? new Input.HostCommand(command(order.command())) : input;
    }

    private Command command(Command command) {
        if (command instanceof Command.SetVariable set) {
            return new Command.SetVariable(name(set.name()), value(set.value()));
        } else if (command instanceof Command.Call call) {
            return new Command.Call(name(call.function()), values(call.arguments()));
        } else if (command instanceof Command.SwitchFlow change && change.jump() != null) {
            return new Command.SwitchFlow(change.flow(), jump(change.jump()));
        }
        return command instanceof Command.Jump jump ? jump(jump) : command;
    }

    private Command.Jump jump(Command.Jump jump) {
        return new Command.Jump(name(jump.target()), values(jump.arguments()));
    }

    private List<Value> values(List<Value> values) {
        return values.stream().map(this::value).collect(toImmutableList());
    }

    /** Only a variant's path is surely a name. Other text may be a player's. */
    private Value value(Value value) {
        if (value instanceof Value.Text text && text.value().contains("::")) {
            return Value.of(name(text.value()));
        }
        return value instanceof Value.Items items ? new Value.Items(values(items.values())) : value;
    }

    private String name(String old) {
        return known.computeIfAbsent(old, migrations::current);
    }
}
