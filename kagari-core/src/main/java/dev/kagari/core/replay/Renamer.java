package dev.kagari.core.replay;

import dev.kagari.api.Migrations;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Opening;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Drawn;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts today's names into a trace. */
final class Renamer {
    private final Migrations migrations;
    private final Map<String, String> known = new HashMap<>();

    Renamer(Migrations migrations) {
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
        List<Leg> legs = trace.legs().toList().stream()
                .map(leg -> new Leg(
                        route(leg.route()), input(leg.input(), leg.route().stop())))
                .toList();
        return new Trace(opening, trace.origin(), Chain.of(legs), route(trace.last()));
    }

    private Route route(Route route) {
        List<Drawn> draws = route.draws().stream()
                .map(drawn ->
                        new Drawn(name(drawn.place()), drawn.use(), drawn.outcome(), drawn.label(), drawn.callers()))
                .toList();
        return new Route(
                route.at(),
                route.steps(),
                route.response(),
                route.leads(),
                stop(route.stop()),
                route.lines(),
                route.results(),
                draws);
    }

    private Stop stop(Stop stop) {
        if (stop instanceof Stop.Line line) {
            return new Stop.Line(
                    name(line.place()), line.speaker(), line.text(), line.twin(), line.repeats(), line.landmark());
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
        return input instanceof Input.Order order ? new Input.Order(command(order.command())) : input;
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
        return values.stream().map(this::value).toList();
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
