package dev.kagari.engines.ink;

import static java.util.stream.Collectors.joining;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import com.bladecoder.ink.runtime.VariableReference;
import dev.kagari.api.story.Draw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads off compiled ink what its author wrote. */
final class AuthoredText {
    /**
     * An option's label.
     *
     * @param isFixed false if some of it is worked out in play, so that the text is only the words that may appear
     */
    record Label(String text, boolean isFixed, List<String> tags) {}

    private final StringBuilder text = new StringBuilder();
    private boolean inTag;

    private AuthoredText() {}

    /** Of the option whose choice point has this position. */
    static Label labelOf(Container container, int position) {
        return LabelReader.read(container, position);
    }

    /** Tells a draw by the sum that it is part of and where that goes, none of which a patch elsewhere changes. */
    static Draw.Id idOfDraw(char kind, List<RTObject> content, int position) {
        int start = position;
        while (start > 0 && !is(content.get(start), CommandType.EvalStart)) {
            start--;
        }
        int end = position;
        while (end < content.size() - 1 && !is(content.get(end - 1), CommandType.EvalEnd)) {
            end++;
        }
        List<RTObject> sum = content.subList(start, end + 1);
        String unnamed = sum.stream()
                .map(item -> item instanceof VariableAssignment assigned
                        ? "=" + assigned.isGlobal()
                        : item instanceof VariableReference ? "" : token(item))
                .collect(joining(" "));
        return new Draw.Id(
                kind,
                code(unnamed),
                code(sum.stream().map(AuthoredText::token).collect(joining(" ")) + (position - start)));
    }

    /** Tells each alternative of a shuffle by its words, its sums and the knots that it goes to. */
    static List<String> alternativesOf(Container shuffle) {
        var labels = new ArrayList<String>();
        while (shuffle.getNamedContent().get("s" + labels.size()) instanceof Container alternative) {
            var words = new AuthoredText();
            words.add(alternative, shuffle);
            labels.add(code(words.text
                    + alternative.getContent().stream()
                            .map(item -> token(item) + knotOf(item))
                            .collect(joining())));
        }
        return List.copyOf(labels);
    }

    /** Only a path of names alone: one with positions in it shifts with any added line. */
    private static String knotOf(RTObject item) {
        String path = item instanceof Divert divert && !divert.isExternal() ? CompilerPatterns.targetOf(item) : "";
        return Arrays.stream(path.split("\\.")).anyMatch(part -> part.matches("[0-9]+|.*-.*")) ? "" : path;
    }

    /** All the words of a sequence. */
    static String wordsOf(Container sequence) {
        var words = new AuthoredText();
        words.add(sequence, sequence);
        return words.text.toString().replaceAll("\\s+", " ").trim();
    }

    /** The whole path of what a reference counts, or the empty text if that is nowhere. */
    static String countedBy(VariableReference reference) {
        try {
            return reference.getContainerForCount().getPath().toString();
        } catch (Exception leadsNowhere) {
            return "";
        }
    }

    static boolean is(@Nullable RTObject item, CommandType type) {
        return item instanceof ControlCommand command && command.getCommandType() == type;
    }

    private void add(RTObject item, Container around) {
        if (item instanceof StringValue words) {
            text.append(inTag ? "" : words.getValue());
        } else if (is(item, CommandType.BeginTag) || is(item, CommandType.EndTag)) {
            inTag = is(item, CommandType.BeginTag);
        } else if (item instanceof Container inner) {
            inner.getContent().forEach(child -> add(child, inner));
            new TreeMap<>(inner.getNamedOnlyContent()).values().forEach(child -> {
                text.append(' ');
                add(child, inner);
            });
        } else if (item instanceof Divert && around.getNamedContent().get("s") instanceof Container start) {
            // The words before the brackets are apart, since the option says them again once taken.
            start.getContent().forEach(child -> add(child, start));
        }
    }

    static String token(RTObject item) {
        if (item instanceof VariableAssignment assignment) {
            return assignment.getVariableName();
        } else if (item instanceof VariableReference reference) {
            return String.valueOf(reference.getName());
        } else if (item instanceof NativeFunctionCall call) {
            return String.valueOf(call.getName());
        } else if (item instanceof AbstractValue value && value.getValueObject() instanceof Integer number) {
            return number.toString();
        }
        return item instanceof ControlCommand command ? command.getCommandType().name() : "";
    }

    static String code(String description) {
        return Integer.toUnsignedString(description.hashCode(), Character.MAX_RADIX);
    }
}
