package dev.kagari.engines.script.run;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Screen;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs code as far as an instruction that needs a story in play, or to its end. */
public final class Machine {
    static final int SLOTS_PER_CALL = 16;
    private static final int FUEL = 100_000_000;

    static final int MAX_SLOTS = 8_000_000;

    final Object[] statics;
    private Object owner = new Object();
    private @Nullable CallFrame frame;
    private Object result = Type.NOTHING;
    private long fuel = FUEL;

    Machine(Object[] statics, @Nullable CallFrame frame) {
        this.statics = statics;
        this.frame = frame;
    }

    /** A machine for constants and renders, which reach nothing outside their arguments. */
    public Machine() {
        this(new Object[0], null);
    }

    /** A runtime error, and where it happened. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient SourceSpan span;

        Failure(SourceSpan span, @Nullable String message) {
            super(message, null, false, false);
            this.span = span;
        }

        public SourceSpan span() {
            return span;
        }
    }

    /** Runs a {@code const fn}. All that one machine evaluates shares one allowance of instructions. */
    public Object evaluate(Routine routine, Object... arguments) {
        begin(routine, arguments);
        run();
        return result;
    }

    void begin(Routine routine, Object[] arguments) {
        frame = new CallFrame(routine, null, owner);
        System.arraycopy(arguments, 0, frame.slots, 0, arguments.length);
    }

    Object result() {
        return result;
    }

    /** Empty at the end. */
    Optional<Instruction> standsOn() {
        return Optional.ofNullable(frame).map(now -> now.routine.code[now.next]);
    }

    void refuel() {
        fuel = FUEL;
    }

    void burn(int amount) {
        fuel -= amount;
    }

    /** The current frame, to be changed. */
    CallFrame frame() {
        frame = requireNonNull(frame).ownedBy(owner);
        return frame;
    }

    /** The current frame, which no one will change from now on; null at the end. */
    @Nullable
    CallFrame freeze() {
        owner = new Object();
        return frame;
    }

    /** Returns the instruction at which it stopped, not yet carried out, or null at the end. */
    @Nullable
    Instruction run() {
        if (frame == null) {
            return null;
        }
        CallFrame now = frame();
        while (true) {
            Instruction instruction = now.routine.code[now.next++];
            try {
                if (--fuel < 0) {
                    throw new Fault("The story runs on without taking a step. Look for an endless loop or recursion.");
                }
                switch (instruction.op()) {
                    case PUSH -> now.push(instruction.operand());
                    case POP -> now.top--;
                    case LOAD_LOCAL -> now.push(now.slots[instruction.n()]);
                    case STORE_LOCAL -> now.slots[instruction.n()] = now.pop();
                    case LOAD_STATIC -> now.push(statics[instruction.n()]);
                    case STORE_STATIC -> statics[instruction.n()] = now.pop();
                    case JUMP -> now.next = instruction.n();
                    case JUMP_IF_FALSE -> now.next = (Boolean) now.pop() ? now.next : instruction.n();
                    case CALL -> now = call(now, (Routine) instruction.operand(), now);
                    case TAIL_CALL -> now = call(now, (Routine) instruction.operand(), now.caller);
                    case RETURN -> {
                        result = now.pop();
                        frame = now.caller;
                        if (frame == null) {
                            return null;
                        }
                        now = frame();
                        now.push(result);
                    }
                    case DRAW, MARK, COUNT, RENDER, SAY, CHOOSE, ASK -> {
                        now.next--;
                        return instruction;
                    }
                    default -> now.push(compute(instruction, now));
                }
            } catch (Fault fault) {
                throw new Failure(instruction.span(), fault.getMessage());
            }
        }
    }

    private CallFrame call(CallFrame from, Routine routine, @Nullable CallFrame caller) {
        var callee = new CallFrame(routine, caller, owner);
        if (callee.load > MAX_SLOTS) {
            throw new Fault("Calls are nested too deeply. Look for an endless recursion.");
        }
        fuel -= callee.slots.length;
        from.top -= routine.parameters.size();
        System.arraycopy(from.slots, from.top, callee.slots, 0, routine.parameters.size());
        frame = callee;
        return callee;
    }

    private Object compute(Instruction instruction, CallFrame now) {
        Object last = now.pop();
        fuel -= Arithmetic.weight(last);
        return switch (instruction.op()) {
            case UNWIND -> {
                now.top = now.routine.locals + instruction.n();
                yield last;
            }
            case COMPARE ->
                (instruction.n() >> (Integer.signum(Arithmetic.compare(weighed(now.pop()), last)) + 1) & 1) == 1;
            case NOT -> !(Boolean) last;
            case CONVERT -> Arithmetic.convert(last, (Type) instruction.operand());
            case JOIN -> join(now, instruction.n(), last);
            case NEW_RAT -> weighed(Rat.of((Long) now.pop(), (Long) last));
            case BACKGROUND -> screen(now).withBackground(fileOrNone(last));
            case MUSIC -> screen(now).withMusic(fileOrNone(last));
            case HIDE -> screen(now).hide((String) last);
            case SHOW -> {
                var sprite = (String) now.pop();
                yield screen(now).show(sprite, (String) last);
            }
            default -> Arithmetic.apply(instruction.op(), weighed(now.pop()), last);
        };
    }

    private String join(CallFrame now, int count, Object last) {
        var text = new StringBuilder();
        for (int down = count - 2; down >= 0 && text.length() <= Arithmetic.MAX_TEXT; down--) {
            text.append(Arithmetic.show(weighed(now.peek(down))));
        }
        now.top -= count - 1;
        return Arithmetic.limited(text.append(Arithmetic.show(last)).toString());
    }

    private Object weighed(Object value) {
        fuel -= Arithmetic.weight(value);
        return value;
    }

    private Screen screen(CallFrame now) {
        var screen = (Screen) now.pop();
        fuel -= 50 + 20L * screen.sprites().size();
        return screen;
    }

    private static @Nullable String fileOrNone(Object file) {
        return file.equals("") ? null : (String) file;
    }
}
