package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.CallStack;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.Error.ErrorType;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.Story;
import com.bladecoder.ink.runtime.StoryState;
import com.bladecoder.ink.runtime.StringValue;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Host;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** blade-ink's interpreter, made to stop a runaway story and to reach the host exactly once for each external call. */
final class Interpreter extends Story {
    static final int MAX_PIECES = 10_000;

    private static final int MAX_CALLERS = 8;
    private static final int MAX_INSTRUCTIONS = 20_000_000;
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 1024;

    private static final String CANNOT_RUN = "ink cannot run this content";
    // No ink function can have this name.
    private static final String DELIVER = "host result";

    @FunctionalInterface
    interface Work {
        void run() throws Exception;
    }

    private final InkStory story;
    private final DrawHost host;
    private int instructions;
    private @Nullable Object hostResult;
    private @Nullable String error;
    private @Nullable StoryState drawnPast;
    private int drawsAhead;
    private @Nullable LookAhead lookAhead;

    Interpreter(InkStory story, DrawHost host) {
        super(story.compiled().root(), story.compiled().lists());
        this.story = story;
        this.host = host;
        onError = (message, type) -> {
            if (type != ErrorType.Error) {
                Logger.getLogger("dev.kagari.ink").fine(message);
            } else if (error == null) {
                error = message;
            }
        };
    }

    /** Runs the story's variable declarations. */
    void prepare() throws Exception {
        setAllowExternalFunctionFallbacks(true);
        bindExternalFunction(DELIVER, arguments -> hostResult, false);
        resetState();
    }

    /** Does some work on the story, and turns blade-ink's many exceptions into one. */
    <T> T running(Callable<T> work) {
        Interpreter outer = RunningInterpreter.replace(this);
        instructions = 0;
        try {
            return work.call();
        } catch (StoryException | InkValues.Unsuitable e) {
            throw e;
        } catch (NullPointerException | ClassCastException | IndexOutOfBoundsException | NumberFormatException e) {
            // blade-ink checks neither a story nor a saved state, and these would only say where it stumbled.
            throw failure(CANNOT_RUN, e);
        } catch (Exception e) {
            throw failure(requireNonNullElse(e.getMessage(), CANNOT_RUN), e);
        } finally {
            RunningInterpreter.replace(outer);
        }
    }

    void run(Work work) {
        running(() -> {
            work.run();
            return this;
        });
    }

    /** Runs to the end of a line. An error that is beyond it is left for {@link #throwIfFailed} or the next line. */
    String nextLine() throws Exception {
        lookAhead = null;
        try {
            return Continue();
        } catch (Exception e) {
            if (!BladeInternals.isLookingAhead(this)) {
                throw e;
            }
            BladeInternals.undoLookAhead(this);
            takeBackUndoneDraws();
            return getCurrentText();
        } finally {
            // blade-ink never forgets a warning, and reports them all again at each line.
            if (hasWarning()) {
                getCurrentWarnings().clear();
            }
        }
    }

    /** Calls a function. An error that is beyond the current line stays for later, and is not the function's. */
    @Nullable
    Object evaluate(String function, StringBuilder text, Object[] arguments) throws Exception {
        String ahead = error;
        error = null;
        try {
            return evaluateFunction(function, text, arguments);
        } finally {
            // It says more than the exception that it causes.
            throwIfFailed(function);
            error = ahead;
        }
    }

    /** Reports ink's own error, which it raises after forgetting where it was; hence the last known place. */
    void throwIfFailed(String place) {
        if (error != null) {
            throw failure(place, error.replace("RUNTIME ERROR: ", ""), null);
        }
    }

    /** What ink has done past the end of the last line, if it has kept that. */
    @Nullable
    LookAhead keptLookAhead() {
        return lookAhead == null || lookAhead.lineEnd().equals(getState()) ? null : lookAhead;
    }

    /** Has the next line begin with some words, and then go on where ink stands. */
    void sayFirst(String words) throws Exception {
        CallStack.Element frame = flow().callStack.getCurrentElement();
        InstructionPosition spot = requireNonNull(BladeInternals.spotOf(frame));
        var text = new StringValue(words);
        var back = new Divert();
        back.setTargetPathString(spot.path());
        var detour = new Container();
        detour.addContents(List.of(text, back));
        // As parts of the passage, so that they have its place and count as no visit to it.
        detour.setParent(spot.container());
        text.setParent(spot.container());
        BladeInternals.moveTo(frame, new InstructionPosition(detour, 0));
    }

    /** A term for each call with which the story has come to the instruction that it is carrying out. */
    List<String> callers() {
        List<CallStack.Element> frames = flow().callStack.getElements();
        return frames.subList(0, frames.size() - 1).stream()
                .flatMap(frame -> Stream.ofNullable(BladeInternals.spotOf(frame)))
                .map(story.map().callers()::termOf)
                .filter(term -> !term.isEmpty())
                .limit(MAX_CALLERS)
                .collect(toImmutableList());
    }

    void forgetError() {
        error = null;
    }

    Flow flow() {
        return BladeInternals.FLOW.get(getState());
    }

    Collection<Flow> flows() {
        Map<String, Flow> named = BladeInternals.FLOWS.get(getState());
        return named == null ? List.of(flow()) : named.values();
    }

    /** Returns the name that blade-ink should call: ours if the host has answered, or else the story's stand-in. */
    String route(String function, int argumentCount, boolean resultUsed) throws Exception {
        if (BladeInternals.isLookingAhead(this)) {
            // blade-ink ends a look-ahead at a function like ours, but inside a string only if the story stops too.
            getState().forceEnd();
            return DELIVER;
        }
        List<RTObject> stack = BladeInternals.STACK.get(getState());
        List<Value> arguments = stack.subList(stack.size() - argumentCount, stack.size()).stream()
                .map(item -> InkValues.fromInk(item instanceof AbstractValue value ? value.getValueObject() : null))
                .collect(toImmutableList());
        Optional<Value> result = ask(new Host.Request(function, arguments, resultUsed, hasFunction(function)));
        if (result.isEmpty()) {
            if (!hasFunction(function)) {
                throw failure(
                        "the story calls the external function " + function + ", and nothing answers it. Give it with"
                                + " Start.withFunction, or write an ink function of that name to stand in for it",
                        null);
            }
            return function;
        }
        try {
            hostResult = resultUsed && !result.get().equals(Value.NULL) ? InkValues.toInk(result.get(), this) : null;
        } catch (InkValues.Unsuitable e) {
            throw failure("the result of the external function " + function + " is unusable. " + e.getMessage(), e);
        }
        return DELIVER;
    }

    long draw(Draw draw) {
        StoryState lineEnd = BladeInternals.lineEnd(this);
        drawsAhead = Objects.equals(lineEnd, drawnPast) ? drawsAhead + 1 : 1;
        drawnPast = lineEnd;
        return host.draw(draw);
    }

    @Override
    public String Continue() throws Exception {
        String text = super.Continue();
        takeBackUndoneDraws();
        return text;
    }

    /** Called before each instruction. */
    @Override
    public boolean canContinue() {
        if (++instructions % INSTRUCTIONS_BETWEEN_CHECKS == 0) {
            Flow flow = flow();
            int pieces = flow.callStack.getDepth()
                    + BladeInternals.THREADS.get(flow.callStack).size()
                    + flow.outputStream.size()
                    + flow.currentChoices.size();
            if (instructions > MAX_INSTRUCTIONS || pieces > MAX_PIECES) {
                throw runaway();
            }
        }
        if (super.canContinue()) {
            return true;
        }
        StoryState lineEnd = BladeInternals.lineEnd(this);
        if (lineEnd != null) {
            lookAhead = LookAhead.of(lineEnd, this);
        }
        return false;
    }

    /** Skipped: it walks the whole story for every run, and {@link #route} makes the same check when it matters. */
    @Override
    public void validateExternalBindings() {}

    StoryException runaway() {
        return failure("the story runs on without reaching a line or a choice. Look for an endless loop", null);
    }

    /** A look-ahead runs on a copy of the state. If the original is back, what the copy drew has not happened. */
    private void takeBackUndoneDraws() {
        for (; drawsAhead > 0 && getState().equals(drawnPast); drawsAhead--) {
            host.retractDraw();
        }
        drawsAhead = 0;
        drawnPast = null;
    }

    private Optional<Value> ask(Host.Request request) {
        // The host may read the story's objects, which must not take that for a step.
        RunningInterpreter.replace(null);
        try {
            return host.call(request);
        } finally {
            RunningInterpreter.replace(this);
        }
    }

    private StoryException failure(String message, @Nullable Exception cause) {
        return failure(lastPlace(), message, cause);
    }

    private String lastPlace() {
        try {
            return requireNonNullElse(getState().previousPathString(), "");
        } catch (RuntimeException e) {
            // There is no state yet, or a damaged snapshot has left half of one.
            return "";
        }
    }

    private StoryException failure(String place, String message, @Nullable Exception cause) {
        boolean stopped = message.endsWith(".") || message.endsWith("?") || message.endsWith("!");
        return new StoryException(
                StoryException.Kind.RUNTIME,
                String.format(
                        "%s%s: %s%s",
                        story.compiled().file().getFileName(),
                        place.isEmpty() || message.startsWith("(") ? "" : ", in " + place,
                        message,
                        stopped ? "" : "."),
                cause);
    }
}
