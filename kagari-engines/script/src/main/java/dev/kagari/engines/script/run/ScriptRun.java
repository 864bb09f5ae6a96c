package dev.kagari.engines.script.run;

import dev.kagari.api.CallResult;
import dev.kagari.api.Option;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.OutlinedRun;
import dev.kagari.api.story.Renders;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.StreamedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One playing of a script. At a step, the machine stands on that step's instruction with its operands in place. */
final class ScriptRun implements RestorableRun, OutlinedRun, StreamedRun {
    // So that an endless loop is stopped before its effects fill the memory.
    private static final int EFFECT_WEIGHT = 200;

    private final ScriptStory story;
    private final Host host;
    private final RandomStreams streams;
    private Machine machine;
    private LazyScreen stage;
    private boolean atLine;

    ScriptRun(ScriptStory story, Host host, Machine machine, RandomStreams streams, LazyScreen stage) {
        this.story = story;
        this.host = host;
        this.machine = machine;
        this.streams = streams;
        this.stage = stage;
    }

    @Override
    public Step advance() {
        if (atLine) {
            finish(machine, 3, Type.NOTHING);
        }
        Step step = runToStep(machine);
        atLine = step instanceof Step.Line;
        return step;
    }

    @Override
    public void choose(int option) {
        CallFrame frame = machine.frame();
        int arms = frame.routine.code[frame.next].n();
        int arm = -1;
        for (int visible = 0; visible <= option; ) {
            visible += frame.peek(arms - 1 - ++arm) instanceof String ? 1 : 0;
        }
        finish(machine, arms, (long) arm);
    }

    @Override
    public void answer(String text) {
        if (text.length() > Arithmetic.MAX_TEXT) {
            throw new IllegalArgumentException("An answer may have up to " + Arithmetic.MAX_TEXT + " characters.");
        }
        finish(machine, 1, text);
    }

    @Override
    public CallResult perform(Command command) {
        if (command instanceof Command.SetVariable set) {
            int index = story.staticIndex(set.name());
            Type type = story.program().statics().get(index).type();
            machine.statics[index] = type instanceof Type.Range range && set.value() instanceof Value.Int number
                    ? range.saturate(number.value())
                    : HostValues.fromHost(set.value(), type);
        } else if (command instanceof Command.Jump jump) {
            machine = calling(jump.target(), jump.arguments());
            atLine = false;
        } else if (command instanceof Command.Call call) {
            Machine aside = calling(call.function(), call.arguments());
            if (!(runToStep(aside) instanceof Step.End)) {
                throw new IllegalArgumentException(
                        call.function() + " takes a step, so it cannot be called. Jump to it.");
            }
            return new CallResult(HostValues.toHost(aside.result()), "");
        } else {
            throw new IllegalArgumentException("A script has no flows.");
        }
        return new CallResult(Value.NULL, "");
    }

    @Override
    public Map<String, Value> variables() {
        var variables = new HashMap<String, Value>();
        for (int i = 0; i < machine.statics.length; i++) {
            variables.put(story.program().statics().get(i).path(), HostValues.toHost(machine.statics[i]));
        }
        return variables;
    }

    @Override
    public Screen screen() {
        return stage.screen();
    }

    @Override
    public Screen screen(Renders renders) {
        return stage.screen(
                (render, before) -> renders.draw(render.recipe(), before, shown -> LazyScreen.draw(render, shown)));
    }

    @Override
    public List<Integer> sites() {
        return machine.standsOn().map(story.siteIndex()::of).orElse(List.of());
    }

    @Override
    public Map<String, Long> streams() {
        return streams.keys();
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.of(new ScriptSnapshot(story, machine.statics.clone(), machine.freeze(), streams.copy(), stage));
    }

    private Machine calling(String function, List<Value> arguments) {
        Routine routine = story.function(function);
        var called = new Machine(machine.statics, null);
        called.begin(routine, ScriptStory.arguments(routine, arguments, HostValues::fromHost));
        return called;
    }

    private Step runToStep(Machine running) {
        running.refuel();
        try {
            while (true) {
                Instruction instruction = running.run();
                Step step = instruction == null ? new Step.End(List.of()) : execute(instruction, running);
                if (step != null) {
                    return step;
                }
            }
        } catch (Machine.Failure e) {
            throw new StoryException(StoryException.Kind.RUNTIME, e.span().describe(e.getMessage()));
        } catch (ClassCastException | IndexOutOfBoundsException e) {
            // Checked code cannot do this, but it can be given the state of an edited save.
            throw new StoryException(
                    StoryException.Kind.RUNTIME,
                    "The save's snapshot does not fit the script. Export the save and import it again.",
                    e);
        }
    }

    /** Returns the step that an instruction makes, or null once it has been carried out. */
    private @Nullable Step execute(Instruction instruction, Machine running) {
        CallFrame frame = running.frame();
        switch (instruction.op()) {
            case SAY -> {
                String text = ((String) frame.peek(0)).strip();
                if (!text.isEmpty()) {
                    return new Step.Line(
                            frame.routine.path,
                            given(frame.peek(2)),
                            text,
                            List.of(),
                            given(frame.peek(1)),
                            ((Instruction.Say) instruction.operand()).hints());
                }
                finish(running, 3, Type.NOTHING);
            }
            case CHOOSE -> {
                return choice(instruction, frame);
            }
            case ASK -> {
                return new Step.Question(
                        frame.routine.path,
                        ((Instruction.Ask) instruction.operand()).id(),
                        ((String) frame.peek(0)).strip());
            }
            case DRAW -> finish(running, 0, streams.draw((Instruction.Draw) instruction.operand()));
            case RENDER -> {
                stage = stage.then((Routine) instruction.operand());
                running.burn(EFFECT_WEIGHT);
                frame.next++;
            }
            case MARK -> emit(running, 1, new Effect.Mark((String) frame.peek(0)));
            default -> emit(running, 2, new Effect.Add((String) frame.peek(1), (Long) frame.peek(0)));
        }
        return null;
    }

    private static Step choice(Instruction instruction, CallFrame frame) {
        var menu = (Instruction.Menu) instruction.operand();
        var options = new ArrayList<Option>(instruction.n());
        for (int i = 0; i < instruction.n(); i++) {
            if (frame.peek(instruction.n() - 1 - i) instanceof String text) {
                Instruction.Arm arm = menu.arms().get(i);
                options.add(new Option(arm.id(), arm.stable(), text.strip(), List.of(), arm.value()));
            }
        }
        if (options.isEmpty()) {
            throw new Machine.Failure(
                    instruction.span(), "Every arm of this choice is hidden. Leave one without a guard.");
        }
        return new Step.Choice(frame.routine.path, menu.id(), List.copyOf(options), List.of());
    }

    private void emit(Machine running, int operands, Effect effect) {
        host.emit(effect);
        running.burn(EFFECT_WEIGHT);
        finish(running, operands, Type.NOTHING);
    }

    /** Completes the instruction on which a machine stands. */
    private static void finish(Machine running, int operands, Object result) {
        CallFrame frame = running.frame();
        frame.top -= operands;
        frame.push(result);
        frame.next++;
    }

    private static @Nullable String given(Object setting) {
        return setting instanceof String text && !text.isEmpty() ? text : null;
    }
}
