package dev.kagari.engines.ink;

import static dev.kagari.engines.ink.AuthoredText.is;
import static java.util.Objects.requireNonNullElse;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads an option's label. The evaluation that ends at its choice point holds a string for the words before the
 * brackets, one for those inside them, and then the condition. Each may be missing.
 */
final class LabelReader {
    private final StringBuilder text = new StringBuilder();
    private final List<String> tags = new ArrayList<>();
    private @Nullable StringBuilder tag;
    private boolean isFixed = true;

    private LabelReader() {}

    static AuthoredText.Label read(Container container, int position) {
        List<RTObject> content = container.getContent();
        var option = (ChoicePoint) content.get(position);
        var reader = new LabelReader();
        // The words before the brackets are apart, since the option says them again once taken.
        if (option.hasStartContent() && container.getNamedContent().get("s") instanceof Container start) {
            reader.add(start.getContent());
        }
        if (option.hasChoiceOnlyContent()) {
            reader.add(stringBefore(content, position, option.hasStartContent() ? 1 : 0));
        }
        String words = reader.text.toString().replaceAll("[ \\t]+", " ").trim();
        return new AuthoredText.Label(words, reader.isFixed, reader.tags);
    }

    /** The content of one of the evaluation's outermost strings, counting from 0. */
    private static List<RTObject> stringBefore(List<RTObject> content, int position, int number) {
        int depth = 0;
        int begun = 0;
        int passed = 0;
        for (int i = startOfEvaluation(content, position); i < position; i++) {
            if (is(content.get(i), CommandType.BeginString) && depth++ == 0) {
                begun = i;
            } else if (is(content.get(i), CommandType.EndString) && --depth == 0 && passed++ == number) {
                return content.subList(begun, i);
            }
        }
        return List.of();
    }

    private static int startOfEvaluation(List<RTObject> content, int position) {
        int start = position;
        int depth = 0;
        while (start > 0 && (start == position || depth > 0)) {
            depth -= nesting(content.get(--start));
        }
        return start;
    }

    private static int nesting(RTObject item) {
        return is(item, CommandType.EvalStart) ? 1 : is(item, CommandType.EvalEnd) ? -1 : 0;
    }

    private void add(List<RTObject> content) {
        // Strings inside an evaluation are operands and arguments, not words of the label.
        int depth = 0;
        for (RTObject item : content) {
            depth += nesting(item);
            if (depth <= 0) {
                add(item);
            } else if (tag == null) {
                isFixed = false;
            }
        }
    }

    private void add(RTObject item) {
        if (item instanceof StringValue words) {
            requireNonNullElse(tag, text).append(words.getValue());
        } else if (is(item, CommandType.BeginTag)) {
            tag = new StringBuilder();
        } else if (tag != null && is(item, CommandType.EndTag)) {
            tags.add(tag.toString().trim());
            tag = null;
        } else if (item instanceof Container inner) {
            add(inner.getContent());
            for (RTObject branch : new TreeMap<>(inner.getNamedOnlyContent()).values()) {
                if (tag == null) {
                    isFixed = false;
                    text.append(' ');
                }
                add(branch);
            }
        }
    }
}
