package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import com.bladecoder.ink.runtime.VariableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads off compiled ink what its author wrote. */
final class Written {
    /**
     * An option's label.
     *
     * @param isFixed false if some of it is worked out in play, so that the text is only the words that may appear
     */
    record Label(String text, boolean isFixed, List<String> tags) {}

    private final StringBuilder text = new StringBuilder();
    private final List<String> tags = new ArrayList<>();
    private @Nullable StringBuilder tag;
    private boolean isFixed = true;

    private Written() {}

    /** Of the option whose choice point has this position. */
    static Label labelOf(Container container, int position) {
        List<RTObject> content = container.getContent();
        int start = position;
        while (start > 0 && !(content.get(start - 1) instanceof ChoicePoint)) {
            start--;
        }
        var label = new Written();
        int depth = 0;
        for (RTObject item : content.subList(start, position)) {
            if (depth == 0 && item instanceof StringValue) {
                // A line before the first option, with whatever strings it worked out.
                label = new Written();
            }
            depth -= is(item, CommandType.EndString) ? 1 : 0;
            if (depth > 0) {
                label.add(item, container);
            }
            depth += is(item, CommandType.BeginString) ? 1 : 0;
        }
        return new Label(label.text.toString().replaceAll("[ \\t]+", " ").strip(), label.isFixed, label.tags);
    }

    /** Tells a draw by the sum that it is part of and where that goes, none of which a patch elsewhere changes. */
    static String useOfNumber(List<RTObject> content, int position) {
        int start = position;
        while (start > 0 && !is(content.get(start), CommandType.EvalStart)) {
            start--;
        }
        int end = position;
        while (end < content.size() - 1 && !is(content.get(end - 1), CommandType.EvalEnd)) {
            end++;
        }
        return code(content.subList(start, end + 1).stream().map(Written::token).collect(joining(" "))
                + (position - start));
    }

    /** Tells a shuffle by its words. */
    static String useOfShuffle(Container shuffle) {
        var words = new Written();
        words.add(shuffle, shuffle);
        return code(words.text.toString());
    }

    static boolean is(@Nullable RTObject item, CommandType type) {
        return item instanceof ControlCommand command && command.getCommandType() == type;
    }

    private void add(RTObject item, Container around) {
        if (item instanceof StringValue words) {
            requireNonNullElse(tag, text).append(words.getValue());
        } else if (is(item, CommandType.BeginTag)) {
            tag = new StringBuilder();
        } else if (tag != null && is(item, CommandType.EndTag)) {
            tags.add(tag.toString().strip());
            tag = null;
        } else if (item instanceof Container inner) {
            inner.getContent().forEach(child -> add(child, inner));
            new TreeMap<>(inner.getNamedOnlyContent()).values().forEach(child -> {
                isFixed = false;
                text.append(' ');
                add(child, inner);
            });
        } else if (item instanceof Divert && around.getNamedContent().get("s") instanceof Container start) {
            // The words before the brackets lie apart, since the option says them again once taken.
            start.getContent().forEach(child -> add(child, start));
        } else if (is(item, CommandType.EvalStart)) {
            isFixed = false;
        }
    }

    private static String token(RTObject item) {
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

    private static String code(String description) {
        return Integer.toUnsignedString(description.hashCode(), Character.MAX_RADIX);
    }
}
