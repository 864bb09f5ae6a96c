package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.Choice;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Glue;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StoryState;
import com.bladecoder.ink.runtime.StringValue;
import dev.kagari.api.CallResult;
import dev.kagari.api.Option;
import dev.kagari.api.Screen;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.ConversationRun;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.LineHints;
import dev.kagari.api.story.OutlinedRun;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.landmarks.LandmarkedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One playing of an ink story, as steps. */
final class InkRun implements ConversationRun, OutlinedRun, LandmarkedRun, DrawHost {
    // blade-ink writes a flow's name into its JSON without escaping it.
    private static final Pattern FLOW_NAME = Pattern.compile("[^\"\\\\\\p{Cntrl}]*");

    private final InkStory story;
    private final StoryMap map;
    private final DrawHost host;
    private final Interpreter ink;
    private Screen screen = Screen.EMPTY;
    private String place = "";
    private Step.@Nullable Choice choice;
    private @Nullable Container taken;
    private List<String> restoredTags = List.of();
    private boolean holdsWhatJsonLoses;
    private boolean atLine;

    /** The last line since the last input, and where its line break is written. */
    private Step.@Nullable Line lastLine;

    private @Nullable InstructionPosition lineBreak;
    /** Whether ink has not run since that line, so that the state at its end can still be told. */
    private boolean isAtLineEnd;

    InkRun(InkStory story, Host host) {
        this.story = story;
        this.map = story.map();
        this.host = DrawHost.of(host);
        this.ink = new Interpreter(story, this);
        ink.run(ink::prepare);
    }

    void seed(long seed) {
        BladeInternals.SEED.set(ink.getState(), Long.hashCode(seed));
    }

    void restore(Snapshot snapshot) {
        InkSnapshot.Presentation presentation = ink.running(() -> InkSnapshot.restore(snapshot, ink, map));
        String said = presentation.said();
        if (said != null) {
            ink.run(() -> ink.sayFirst(said));
        }
        screen = presentation.screen();
        restoredTags = presentation.tags();
        holdsWhatJsonLoses = snapshot instanceof InkSnapshot own && own.holdsWhatJsonLoses();
    }

    @Override
    public Step advance() {
        choice = null;
        Step step = ink.running(this::runToStep);
        atLine = step instanceof Step.Line;
        return step;
    }

    @Override
    public void choose(int option) {
        lastLine = null;
        ink.run(() -> {
            taken = map.option(ink.getCurrentChoices().get(option).getPathStringOnChoice())
                    .body();
            ink.chooseChoiceIndex(option);
        });
    }

    @Override
    public CallResult perform(Command command) {
        lastLine = command.moves() ? null : lastLine;
        return ink.running(() -> {
            if (command instanceof Command.Call call) {
                return callFunction(call);
            } else if (command instanceof Command.SetVariable set) {
                setVariable(set.name(), set.value());
            } else if (command instanceof Command.Jump jump) {
                jump(jump);
            } else if (command instanceof Command.SwitchFlow change) {
                switchFlow(change);
            } else if (command instanceof Command.RemoveFlow removal) {
                removeFlow(removal.flow());
            }
            return new CallResult(Value.NULL, "");
        });
    }

    @Override
    public Map<String, Value> variables() {
        var variables = new HashMap<String, Value>();
        for (String name : ink.getVariablesState()) {
            variables.put(name, InkValues.fromInk(valueOf(name)));
        }
        return variables;
    }

    @Override
    public Screen screen() {
        return screen;
    }

    @Override
    public List<Integer> sites() {
        if (choice != null) {
            return story.siteIndex().ofChoice(ink.running(this::offeredTargets).stream());
        }
        return atLine ? story.siteIndex().ofLine(ink.flow().outputStream) : List.of();
    }

    /** Only at a choice: between lines, ink's JSON forgets how far a function had got with its output. */
    @Override
    public Optional<Snapshot> snapshot() {
        Step.Choice at = choice;
        if (at == null) {
            return Optional.empty();
        }
        return Optional.of(new InkSnapshot(
                story,
                new InkSnapshot.Presentation(screen, at.tags(), null, false, null),
                InkState.of(ink),
                holdsWhatJsonLoses));
    }

    @Override
    public Snapshot finish() {
        ink.run(() -> {
            ink.getState().forceEnd();
            ink.flow().outputStream.clear();
        });
        return new InkSnapshot(
                story,
                new InkSnapshot.Presentation(screen, List.of(), null, false, null),
                InkState.of(ink),
                holdsWhatJsonLoses);
    }

    @Override
    public List<String> optionLandmarks() {
        return ink.running(() -> {
            List<String> targets = offeredTargets();
            targets.replaceAll(target -> map.option(target).id());
            return targets;
        });
    }

    @Override
    public Optional<String> lineLandmark() {
        InstructionPosition spot = lineBreak;
        return lastLine == null || choice != null || spot == null
                ? Optional.empty()
                : Optional.of(InkLandmarks.ofLine(ink.running(spot::path)));
    }

    @Override
    public Optional<Snapshot> lineSnapshot() {
        Step.Line line = lastLine;
        InstructionPosition spot = lineBreak;
        if (line == null || choice != null || spot == null || !isAtLineEnd) {
            return Optional.empty();
        }
        LookAhead ahead = ink.keptLookAhead();
        InkState state = ahead == null ? InkState.of(ink) : ahead.undoneIn(InkState.of(ink), ink);
        boolean isWhole = ink.flow().outputStream.stream()
                .allMatch(piece ->
                        !(piece instanceof Glue) && (piece.getParent() == null || isWrittenOnTheLine(piece, spot)));
        var presentation = new InkSnapshot.Presentation(screen, line.tags(), line.text(), isWhole, null);
        return Optional.of(new InkSnapshot(story, presentation, state, holdsWhatJsonLoses));
    }

    @Override
    public Optional<Value> call(Request request) {
        return host.call(request).map(this::noted);
    }

    @Override
    public long draw(Draw draw) {
        return host.draw(draw);
    }

    @Override
    public void retractDraw() {
        host.retractDraw();
    }

    @Override
    public void emit(Effect effect) {
        host.emit(effect);
    }

    private List<String> offeredTargets() throws Exception {
        var targets = new ArrayList<String>();
        for (Choice option : ink.getCurrentChoices()) {
            targets.add(option.getPathStringOnChoice());
        }
        return targets;
    }

    private Step runToStep() throws Exception {
        // A blank line is no step, so its tags go to the step after it.
        List<String> tags = restoredTags;
        restoredTags = List.of();
        while (ink.canContinue()) {
            String text = ink.nextLine();
            isAtLineEnd = !text.isBlank();
            List<String> own = ink.getCurrentTags();
            if (!own.isEmpty()) {
                screen = InkTags.apply(own, screen, host);
                tags = Stream.concat(tags.stream(), own.stream()).collect(toImmutableList());
                if (tags.size() > Interpreter.MAX_PIECES) {
                    throw ink.runaway();
                }
            }
            if (!text.endsWith("\n")) {
                ink.throwIfFailed(place);
            }
            if (!text.isBlank()) {
                // Not strip(): ink's white space is ASCII, and an ideographic space is the author's indent.
                LookAhead ahead = ink.keptLookAhead();
                lineBreak = BladeInternals.previousSpot(ahead == null ? ink.getState() : ahead.lineEnd());
                lastLine = line(text.trim(), tags);
                return lastLine;
            }
        }
        ink.throwIfFailed(place);
        List<Choice> offered = ink.getCurrentChoices();
        if (offered.isEmpty()) {
            return new Step.End(tags);
        }
        var options = new ArrayList<Option>(offered.size());
        for (Choice option : offered) {
            List<String> own = option.getTags() == null ? List.of() : List.copyOf(option.getTags());
            String id = InkTags.value(own, "id");
            options.add(new Option(
                    id == null ? map.option(option.getPathStringOnChoice()).id() : id,
                    id != null,
                    option.getText().trim(),
                    own,
                    null));
        }
        place = map.option(offered.get(0).getPathStringOnChoice()).place();
        choice = new Step.Choice(place, null, List.copyOf(options), tags);
        return choice;
    }

    /** Goes by where the line's words stand. ink's own position is no guide, as it may have run on into another knot. */
    private Step.Line line(String text, List<String> tags) {
        int found = 0;
        int ownLength = 0;
        LineHints.Occurrence occurrence = LineHints.Occurrence.ONLY;
        for (RTObject piece : ink.flow().outputStream) {
            Container parent = piece.getParent();
            if (parent == null || !(piece instanceof StringValue words) || !words.isNonWhitespace()) {
                continue;
            }
            if (found++ == 0) {
                place = map.placeOf(parent);
                occurrence = map.occurrenceOf(words, text);
            }
            if (isInside(taken, parent)) {
                ownLength = text.length();
            } else if (ownLength == text.length()) {
                int start = text.lastIndexOf(words.getValue().trim());
                ownLength = start > 0 ? start : ownLength;
            }
        }
        return new Step.Line(
                place,
                InkTags.value(tags, "speaker"),
                text,
                tags,
                InkTags.value(tags, "voice"),
                new LineHints(occurrence, ownLength));
    }

    /** Whether a piece of output comes from the line of source that ends at a line break. Glue joins several. */
    private static boolean isWrittenOnTheLine(RTObject piece, InstructionPosition lineBreak) {
        RTObject part = piece;
        while (part.getParent() != null && !part.getParent().equals(lineBreak.container())) {
            part = part.getParent();
        }
        List<RTObject> content = lineBreak.container().getContent();
        for (int i = Math.min(lineBreak.index(), content.size() - 1); i >= 0; i--) {
            if (content.get(i).equals(part)) {
                return true;
            } else if (i < lineBreak.index() && CompilerPatterns.isNewline(content.get(i))) {
                break;
            }
        }
        return false;
    }

    private static boolean isInside(@Nullable Container outer, Container inner) {
        Container container = inner;
        while (container != null && !container.equals(outer)) {
            container = container.getParent();
        }
        return container != null;
    }

    private CallResult callFunction(Command.Call call) throws Exception {
        if (!ink.hasFunction(call.function())) {
            throw new InkValues.Unsuitable("The story has no function named \"" + call.function() + "\".");
        }
        var text = new StringBuilder();
        Object result = ink.evaluate(call.function(), text, arguments(call.function(), call.arguments()));
        return new CallResult(InkValues.fromInk(result), text.toString().trim());
    }

    private void setVariable(String name, Value value) throws Exception {
        if (!BladeInternals.DEFAULTS.get(ink.getVariablesState()).containsKey(name)) {
            throw new InkValues.Unsuitable("The story has no global variable named \"" + name + "\".");
        }
        LookAhead ahead = ink.keptLookAhead();
        if (ahead != null) {
            // The game's value stands at the end of the line too.
            ahead.globals().remove(name);
        }
        if (valueOf(name) instanceof Path && value instanceof Value.Text target) {
            parametersOf(target.value());
            ink.getVariablesState().set(name, new Path(target.value()));
        } else {
            ink.getVariablesState().set(name, InkValues.toInk(noted(value), ink));
        }
    }

    private void jump(Command.Jump jump) throws Exception {
        ink.choosePathString(jump.target(), true, arguments(jump.target(), jump.arguments()));
        ink.forgetError();
    }

    private void switchFlow(Command.SwitchFlow change) throws Exception {
        if (!FLOW_NAME.matcher(change.flow()).matches()) {
            throw new InkValues.Unsuitable("A flow's name cannot hold quotes, backslashes or control characters.");
        }
        ink.switchFlow(change.flow().isEmpty() ? StoryState.kDefaultFlowName : change.flow());
        ink.forgetError();
        if (change.jump() != null) {
            jump(change.jump());
        }
    }

    private void removeFlow(String flow) throws Exception {
        if (flow.equals(ink.getCurrentFlowName()) || !ink.aliveFlowNames().contains(flow)) {
            throw new InkValues.Unsuitable("\"" + flow
                    + "\" cannot be removed: it must be a flow that exists, and not the current or main one.");
        }
        ink.removeFlow(flow);
    }

    private Object[] arguments(String target, List<Value> arguments) {
        int parameters = parametersOf(target);
        if (parameters != arguments.size()) {
            throw new InkValues.Unsuitable(
                    String.format("%s takes %s argument(s), but was given %s.", target, parameters, arguments.size()));
        }
        return arguments.stream()
                .map(value -> InkValues.toInk(noted(value), ink))
                .toArray();
    }

    private int parametersOf(String target) {
        return map.parameters(target)
                .orElseThrow(
                        () -> new InkValues.Unsuitable("The story has no knot or stitch named \"" + target + "\"."));
    }

    private @Nullable Object valueOf(String variable) {
        try {
            return ink.getVariablesState().get(variable);
        } catch (ClassCastException e) {
            // It was given the result of a function that returns nothing.
            return null;
        }
    }

    private Value noted(Value fromHost) {
        holdsWhatJsonLoses |= !InkJson.keeps(fromHost);
        return fromHost;
    }
}
