package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.Glue;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import com.bladecoder.ink.runtime.VariableReference;
import dev.kagari.api.story.landmarks.Landmark.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the landmarks off one knot or stitch, in the order in which its author wrote them. */
final class PlaceReader {
    static final String GOES_TO = "to ";
    static final String THREADED = "thread";
    static final String GIVEN = "given ";
    private static final int MOST_BEFORE = 3;
    private static final int MOST_AFTER = 2;
    private static final int MOST_TERMS = 6;

    /**
     * A question that the story asks about a count.
     *
     * @param text the next that is written, which mostly depends on the answer
     * @param position which of its place's questions it is, and of how many
     */
    record Reading(String path, String text, String position) {}

    /** A run of instructions that ends in one menu at most: a weave, a gather, or the body of an option. */
    private static final class Passage {
        final Container container;
        /** The option whose body this is or is in. */
        final @Nullable MutableLandmark option;

        int position;
        final List<MutableLandmark> lines = new ArrayList<>();

        @Nullable
        MutableLandmark menu;

        Passage(Container container, @Nullable MutableLandmark option) {
            this.container = container;
            this.option = option;
        }
    }

    private final StoryMap map;
    private final String place;
    private final List<Reading> readings;
    private final List<MutableLandmark> drafts = new ArrayList<>();
    private final IdentityHashMap<Container, MutableLandmark> optionsByBody = new IdentityHashMap<>();
    /** The paths that diverts have led to so far. The compiler does not keep the order of gathers. */
    private final Map<String, Integer> mentions = new HashMap<>();

    private final List<String> asked = new ArrayList<>();
    private final List<String> askedTexts = new ArrayList<>();
    /** The landmarks that are waiting for the texts after them. */
    private final List<MutableLandmark> waiting = new ArrayList<>();

    private final StringBuilder words = new StringBuilder();
    private final Set<String> shown = new LinkedHashSet<>();
    private List<String> before = List.of();

    /** Adds this place's questions to {@code readings}. */
    PlaceReader(StoryMap map, String place, List<Reading> readings) {
        this.map = map;
        this.place = place;
        this.readings = readings;
    }

    List<MutableLandmark> read(Container container) {
        MutableLandmark whole = add(Kind.PLACE, place, new InstructionPosition(container, 0));
        waiting.add(whole);
        readPassage(container, null);
        for (MutableLandmark menu :
                drafts.stream().skip(1).filter(draft -> draft.kind != Kind.LINE).collect(toImmutableList())) {
            dropSharedDiverts(menu);
            whole.shape.append(menu.kind.name()).append(menu.options.size());
            menu.options.forEach(option -> option.logic.stream()
                    .filter(term -> !term.startsWith(GOES_TO))
                    .forEach(whole.shape::append));
        }
        for (int i = 0; i < asked.size(); i++) {
            String text = i < askedTexts.size() ? askedTexts.get(i) : "? " + place;
            readings.add(new Reading(asked.get(i), text, " " + place + " " + i + "/" + asked.size()));
        }
        return drafts;
    }

    /** Where all its options go says nothing of a menu: a scene that is put in behind it takes that over. */
    private static void dropSharedDiverts(MutableLandmark menu) {
        List<String> shared = menu.options.stream()
                .flatMap(option -> option.logic.stream())
                .filter(term ->
                        term.startsWith(GOES_TO) && menu.options.stream().allMatch(other -> other.logic.contains(term)))
                .collect(toImmutableList());
        menu.options.forEach(option -> shared.forEach(option.logic::remove));
    }

    private void readPassage(Container container, @Nullable MutableLandmark option) {
        if (CompilerPatterns.isLabelled(container) && !map.isPlace(container)) {
            MutableLandmark label =
                    add(Kind.COUNTER, container.getPath().toString(), new InstructionPosition(container, 0));
            label.logic.add("label " + container.getName());
            waiting.add(label);
        }
        var passage = new Passage(container, option);
        readContent(container, passage, false);
        for (int i = 0; i < passage.lines.size(); i++) {
            passage.lines
                    .get(i)
                    .shape
                    .append(String.format(
                            "%s of %s, %s %s",
                            i,
                            passage.lines.size(),
                            option != null,
                            passage.menu == null ? 0 : passage.menu.options.size()));
        }
    }

    /** {@code isQuiet} is whether its words are those of a label or an argument, and so no line's. */
    private void readContent(Container container, Passage passage, boolean isQuiet) {
        List<RTObject> content = container.getContent();
        int depth = isQuiet ? 1 : 0;
        int lineStart = 0;
        for (int i = 0; i < content.size(); i++) {
            RTObject item = content.get(i);
            if (container.equals(passage.container)) {
                passage.position = i;
            }
            depth += AuthoredText.is(item, CommandType.BeginString) || AuthoredText.is(item, CommandType.BeginTag)
                    ? 1
                    : 0;
            depth -= depth > 0
                            && (AuthoredText.is(item, CommandType.EndString)
                                    || AuthoredText.is(item, CommandType.EndTag))
                    ? 1
                    : 0;
            if (item instanceof Container inner) {
                readNested(inner, passage, depth > 0);
            } else if (CompilerPatterns.isNewline(item) && depth == 0) {
                endLine(passage, new InstructionPosition(container, lineStart), i);
            } else if (item instanceof StringValue text) {
                words.append(depth == 0 ? text.getValue() : "");
            } else {
                readInstruction(new InstructionPosition(container, i), passage, depth > 0);
            }
            if (depth == 0
                    && (CompilerPatterns.isNewline(item)
                            || isStatement(item)
                            || (lineStart == i && AuthoredText.is(item, CommandType.EvalEnd)))) {
                lineStart = i + 1;
            }
        }
        readNamed(container, passage, isQuiet);
    }

    private static boolean isStatement(RTObject item) {
        return (item instanceof VariableAssignment assignment
                        && !assignment.getVariableName().startsWith("$"))
                || item instanceof ChoicePoint
                || CompilerPatterns.isTunnel(item)
                || AuthoredText.is(item, CommandType.PopEvaluatedValue);
    }

    private void readNested(Container inner, Passage passage, boolean isQuiet) {
        if (CompilerPatterns.isSequence(inner)) {
            MutableLandmark sequence = add(Kind.COUNTER, inner.getPath().toString(), new InstructionPosition(inner, 0));
            sequence.text = AuthoredText.wordsOf(inner);
            sequence.shape.append(inner.getNamedOnlyContent().size());
        }
        if (isQuiet
                || CompilerPatterns.isSequence(inner)
                || CompilerPatterns.isConditional(inner)
                || CompilerPatterns.isOptionWithEcho(inner)) {
            readContent(inner, passage, isQuiet);
        } else {
            readPassage(inner, passage.option);
        }
    }

    /** First the branches, then the options' bodies, and then the gathers in the order in which play comes to them. */
    private void readNamed(Container container, Passage passage, boolean isQuiet) {
        var rest = new ArrayDeque<Container>();
        container.getNamedOnlyContent().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(InkSites.NAME_ORDER))
                .map(named -> (Container) named.getValue())
                .filter(inner -> !map.isPlace(inner))
                .forEach(rest::add);
        boolean holdsBranches = CompilerPatterns.isSequence(container)
                || CompilerPatterns.isConditional(container)
                || CompilerPatterns.isOptionWithEcho(container);
        while (!rest.isEmpty()) {
            Container next = holdsBranches || CompilerPatterns.isOptionBody(rest.getFirst())
                    ? rest.getFirst()
                    : Collections.min(
                            rest,
                            Comparator.comparingInt(inner -> CompilerPatterns.isOptionBody(inner)
                                    ? -1
                                    : mentions.getOrDefault(inner.getPath().toString(), Integer.MAX_VALUE)));
            rest.remove(next);
            if (holdsBranches) {
                words.append(' ');
                readContent(next, passage, isQuiet || CompilerPatterns.isOptionWithEcho(container));
            } else {
                readApart(next, passage);
            }
        }
    }

    /** Play comes to it by a divert, so the lines that were read last do not lead to it. */
    private void readApart(Container container, Passage around) {
        endWords();
        List<String> lines = before;
        MutableLandmark option = optionsByBody.get(container);
        before = option == null || option.text.isEmpty() ? List.of() : List.of(option.text);
        if (option != null) {
            waiting.clear();
            waiting.add(option);
        }
        readPassage(container, option != null ? option : around.option);
        endWords();
        if (option != null) {
            waiting.clear();
        }
        before = lines;
    }

    private void readInstruction(InstructionPosition spot, Passage passage, boolean isQuiet) {
        List<RTObject> content = spot.container().getContent();
        RTObject item = content.get(spot.index());
        RTObject next = spot.index() + 1 < content.size() ? content.get(spot.index() + 1) : null;
        if (item instanceof ChoicePoint point) {
            addOption(map.option(map.targetOf(point)), passage);
        } else if (AuthoredText.is(item, CommandType.StartThread) && next != null) {
            menuOf(passage).logic.add(GOES_TO + CompilerPatterns.lastName(CompilerPatterns.targetOf(next)));
            menuOf(passage).condition = THREADED;
        } else if (item instanceof VariableReference reference && reference.getPathForCount() != null) {
            asked.add(AuthoredText.countedBy(reference));
        } else if (AuthoredText.is(next, CommandType.TurnsSince) || AuthoredText.is(next, CommandType.ReadCount)) {
            asked.add(CompilerPatterns.targetOf(item));
        } else if (item instanceof VariableReference reference
                && !isQuiet
                && AuthoredText.is(next, CommandType.EvalOutput)) {
            shown.add("show " + reference.getName());
        } else if (item instanceof VariableAssignment assignment
                && !assignment.getVariableName().startsWith("$")) {
            does(passage, "set " + assignment.getVariableName());
            does(
                    passage,
                    "set "
                            + CompilerPatterns.term(
                                    content.subList(startOfSum(content, spot.index()), spot.index() + 1)));
        } else if (CompilerPatterns.isFunctionCall(item)
                && !isQuiet
                && AuthoredText.is(next, CommandType.PopEvaluatedValue)) {
            does(
                    passage,
                    "call "
                            + CompilerPatterns.term(
                                    content.subList(startOfSum(content, spot.index()), spot.index() + 1)));
        } else if (item instanceof Divert && !CompilerPatterns.isFunctionCall(item) && !isQuiet) {
            readDivert(spot, passage);
        }
    }

    private static int startOfSum(List<RTObject> content, int end) {
        int start = end;
        while (start > 0
                && !AuthoredText.is(content.get(start), CommandType.EvalStart)
                && !CompilerPatterns.isNewline(content.get(start - 1))) {
            start--;
        }
        return start;
    }

    private void readDivert(InstructionPosition spot, Passage passage) {
        List<RTObject> content = spot.container().getContent();
        RTObject divert = content.get(spot.index());
        String path = CompilerPatterns.targetOf(divert);
        mentions.putIfAbsent(path, mentions.size());
        List<RTObject> statement =
                content.subList(CompilerPatterns.startOfStatement(content, spot.index()), spot.index() + 1);
        if (!CompilerPatterns.lastName(path).isEmpty() && passage.option != null) {
            does(passage, GOES_TO + CompilerPatterns.lastName(path));
        }
        if (CompilerPatterns.isTunnel(divert)) {
            MutableLandmark call = add(Kind.CALL, InkLandmarks.ofCall(spot.path()), spot);
            call.logic.add(GOES_TO + CompilerPatterns.lastName(path));
            if (statement.size() > 1) {
                call.logic.add(GIVEN + CompilerPatterns.term(statement));
            }
            call.text = statement.stream()
                    .filter(StringValue.class::isInstance)
                    .map(argument -> ((StringValue) argument).getValue())
                    .collect(joining(" "));
            waiting.add(call);
            // What the tunnel says comes between the lines before it and the next menu.
            before = List.of();
        }
    }

    private void does(Passage passage, String term) {
        MutableLandmark doer = passage.option != null ? passage.option : drafts.get(0);
        if (doer.logic.size() < MOST_TERMS) {
            doer.logic.add(term);
        }
        // What is done right after a tunnel is mostly what becomes of its result.
        MutableLandmark last = drafts.get(drafts.size() - 1);
        if (last.kind == Kind.CALL
                && last.after.isEmpty()
                && waiting.contains(last)
                && !term.startsWith(GOES_TO)
                && last.logic.size() < MOST_TERMS) {
            last.logic.add(term);
        }
    }

    private MutableLandmark menuOf(Passage passage) {
        if (passage.menu == null) {
            endWords();
            Container container = passage.container;
            var start = new InstructionPosition(
                    container, CompilerPatterns.startOfStatement(container.getContent(), passage.position));
            passage.menu =
                    add(Kind.MENU, InkLandmarks.ofMenu(container.getPath().toString()), start);
            passage.menu.shape.append(passage.lines.size());
            if (CompilerPatterns.isLabelled(container) && !map.isPlace(container)) {
                passage.menu.logic.add("label " + container.getName());
            }
        }
        return passage.menu;
    }

    private void addOption(StoryMap.OptionSite site, Passage passage) {
        MutableLandmark menu = menuOf(passage);
        AuthoredText.Label label = site.label();
        var option =
                new MutableLandmark(Kind.OPTION, site.id(), place, List.of(), new InstructionPosition(site.body(), 0));
        option.text = label.text();
        option.stableId = requireNonNullElse(InkTags.value(label.tags(), "id"), "");
        option.condition = conditionOf(site);
        menu.options.add(option);
        optionsByBody.put(site.body(), option);
        say(label.text());
    }

    /** It is worked out between the label and the choice point. */
    private static String conditionOf(StoryMap.OptionSite site) {
        List<RTObject> content = site.holder().getContent();
        int start = CompilerPatterns.startOfStatement(content, site.position());
        for (int i = start; i < site.position(); i++) {
            start = AuthoredText.is(content.get(i), CommandType.EndString) ? i : start;
        }
        return ((ChoicePoint) content.get(site.position())).hasCondition()
                ? CompilerPatterns.term(content.subList(start, site.position()))
                : "";
    }

    private void endLine(Passage passage, InstructionPosition start, int lineBreak) {
        String text = words.toString().replaceAll("[ \\t]+", " ").trim();
        List<RTObject> instructions = start.container().getContent().subList(start.index(), lineBreak);
        if (!text.isEmpty()
                || instructions.stream().anyMatch(item -> AuthoredText.is(item, CommandType.EvalOutput))
                || saysItsLabel(instructions)) {
            var end = new InstructionPosition(start.container(), lineBreak);
            var line = new MutableLandmark(
                    Kind.LINE,
                    InkLandmarks.ofLine(end.path()),
                    place,
                    before.stream().limit(1).collect(toImmutableList()),
                    start);
            line.end = end;
            line.text =
                    text.isEmpty() && saysItsLabel(instructions) && passage.option != null ? passage.option.text : text;
            line.logic.addAll(shown);
            line.isRepeatable = instructions.stream()
                    .allMatch(item -> (item instanceof Container inner && CompilerPatterns.isSequence(inner))
                            ? holdsOnlyWords(inner)
                            : onlyShows(item));
            drafts.add(line);
            passage.lines.add(line);
            endWords();
            waiting.add(line);
            if (passage.option != null && passage.menu == null) {
                passage.option.shape.append('.');
            }
        }
        words.setLength(0);
    }

    private static boolean saysItsLabel(List<RTObject> instructions) {
        return instructions.stream()
                .anyMatch(item -> item instanceof VariableAssignment assignment
                        && assignment.getVariableName().startsWith("$"));
    }

    private static boolean onlyShows(RTObject item) {
        if (item instanceof Container inner) {
            return !CompilerPatterns.isSequence(inner) && holdsOnlyWords(inner);
        }
        return !(item instanceof Divert
                || item instanceof RandomInstruction
                || item instanceof Glue
                || CompilerPatterns.isNewline(item)
                || item instanceof VariableAssignment
                || item instanceof ChoicePoint);
    }

    private static boolean holdsOnlyWords(Container container) {
        return Stream.concat(container.getContent().stream(), container.getNamedOnlyContent().values().stream())
                .allMatch(child -> isLocalDivert(child)
                        || (child instanceof RandomInstruction && CompilerPatterns.isSequence(container))
                        || onlyShows(child));
    }

    private static boolean isLocalDivert(RTObject item) {
        String path = CompilerPatterns.targetOf(item);
        return item instanceof Divert divert
                && !divert.getPushesToStack()
                && !divert.isExternal()
                && path.matches(".*\\.(b|s?[0-9]+)");
    }

    /** The words so far are a line, or the part of one that a divert carries on elsewhere. */
    private void endWords() {
        String text = words.toString().replaceAll("[ \\t]+", " ").trim();
        words.setLength(0);
        shown.clear();
        if (!text.isEmpty()) {
            say(text);
            before = Stream.concat(Stream.of(text), before.stream())
                    .limit(MOST_BEFORE)
                    .collect(toImmutableList());
        }
    }

    private void say(String text) {
        if (!text.isEmpty()) {
            waiting.forEach(draft -> draft.after.add(text));
            waiting.removeIf(draft ->
                    draft.after.size() == (draft.kind == Kind.LINE || draft.kind == Kind.CALL ? 1 : MOST_AFTER));
            askedTexts.addAll(Collections.nCopies(asked.size() - askedTexts.size(), text));
        }
    }

    private MutableLandmark add(Kind kind, String id, InstructionPosition start) {
        var draft = new MutableLandmark(
                kind,
                id,
                place,
                kind == Kind.MENU ? before : before.stream().limit(1).collect(toImmutableList()),
                start);
        drafts.add(draft);
        return draft;
    }
}
