package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import com.bladecoder.ink.runtime.VariableReference;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what the compiler made a container or an instruction for. */
final class CompilerPatterns {
    private static final Pattern OPTION = Pattern.compile("c-[0-9]+");
    /** The names of a branch, of an alternative, of a label's first words, and of the points to return to. */
    private static final Pattern OF_THE_COMPILER = Pattern.compile("b|s[0-9]*|\\$.*|.*[- ].*");

    private CompilerPatterns() {}

    static boolean isOptionBody(Container container) {
        return container.hasValidName() && OPTION.matcher(container.getName()).matches();
    }

    /** Whether an author has named it. It is a gather, unless it is a knot or a stitch. */
    static boolean isLabelled(Container container) {
        return container.hasValidName()
                && !OF_THE_COMPILER.matcher(container.getName()).matches();
    }

    static boolean isSequence(Container container) {
        return container.getContent().size() > 1
                && AuthoredText.is(container.getContent().get(1), CommandType.VisitIndex);
    }

    /** Whether it holds one branch of a condition. */
    static boolean isConditional(RTObject item) {
        return item instanceof Container container
                && !container.hasValidName()
                && container.getNamedContent().containsKey("b");
    }

    /** Whether it holds the choice point of an option that says its label again once taken. */
    static boolean isOptionWithEcho(Container container) {
        return !container.hasValidName() && container.getNamedContent().containsKey("s");
    }

    static boolean isNewline(RTObject item) {
        return item instanceof StringValue text && text.getValue().equals("\n");
    }

    static boolean isTunnel(RTObject item) {
        return item instanceof Divert divert
                && divert.getPushesToStack()
                && divert.getStackPushType().name().equals("Tunnel");
    }

    static boolean isFunctionCall(RTObject item) {
        return item instanceof Divert divert && (divert.isExternal() || divert.getPushesToStack()) && !isTunnel(item);
    }

    /** The whole path that a divert or a divert target names; empty for any other instruction, or for a variable. */
    static String targetOf(RTObject item) {
        if (item instanceof ExternalCall call) {
            return call.function();
        } else if (item instanceof AbstractValue value && value.getValueObject() instanceof Path path) {
            return path.toString();
        }
        try {
            return item instanceof Divert divert && !divert.hasVariableTarget()
                    ? String.valueOf(divert.getTargetPath())
                    : "";
        } catch (Exception leadsNowhere) {
            // The story's own error comes if play ever gets there.
            return "";
        }
    }

    /** Where the statement begins that an instruction ends, if that statement only works out values for it. */
    static int startOfStatement(List<RTObject> content, int end) {
        int start = end;
        while (isConditional(content.get(start)) && start > 0 && isConditional(content.get(start - 1))) {
            start--;
        }
        if (start < 2
                || !AuthoredText.is(content.get(start - 1), CommandType.EvalEnd)
                || endsAStatement(content.get(start - 2))) {
            return start;
        }
        int depth = 0;
        do {
            RTObject item = content.get(--start);
            depth += AuthoredText.is(item, CommandType.EvalEnd)
                    ? 1
                    : AuthoredText.is(item, CommandType.EvalStart) ? -1 : 0;
        } while (depth > 0 && start > 0);
        return start;
    }

    /** Goes back over the conditional diverts just before a spot, which decide whether play comes to it. */
    static InstructionPosition beforeItsGuards(InstructionPosition spot) {
        List<RTObject> content = spot.container().getContent();
        int start = spot.index();
        for (int i = start - 1; i >= 0; i--) {
            RTObject item = content.get(i);
            if (isConditional(item) && onlyDiverts((Container) item)) {
                start = startOfStatement(content, i);
                i = start;
            } else if (!isNewline(item) && !AuthoredText.is(item, CommandType.NoOp)) {
                break;
            }
        }
        return new InstructionPosition(spot.container(), start);
    }

    private static boolean onlyDiverts(Container conditional) {
        return ((Container) requireNonNull(conditional.getNamedContent().get("b")))
                .getContent().stream()
                        .allMatch(item -> isNewline(item)
                                || (item instanceof Divert divert
                                        && !divert.getPushesToStack()
                                        && !divert.isExternal()));
    }

    /** A term for some instructions, with the names and numbers in them but none of their words. */
    static String term(List<RTObject> instructions) {
        return instructions.stream()
                .map(item -> item instanceof VariableReference reference && reference.getPathForCount() != null
                        ? "visits " + lastName(AuthoredText.countedBy(reference))
                        : item instanceof Divert
                                ? lastName(targetOf(item))
                                : item instanceof AbstractValue value && !(item instanceof StringValue)
                                        ? String.valueOf(
                                                value.getValueObject() instanceof InkList list
                                                        ? InkValues.fromInk(list)
                                                        : value.getValueObject())
                                        : AuthoredText.token(item))
                .collect(joining(" "));
    }

    /** The last part of a path if an author has named it, and otherwise the empty text. */
    static String lastName(String path) {
        String last = path.substring(path.lastIndexOf('.') + 1);
        return last.chars().allMatch(Character::isDigit)
                        || OF_THE_COMPILER.matcher(last).matches()
                ? ""
                : last;
    }

    /** Calls a visitor for each container and then for what it holds, the named ones too. */
    static void forEachIn(Container container, Consumer<Container> visitor) {
        visitor.accept(container);
        Stream.concat(container.getContent().stream(), container.getNamedOnlyContent().values().stream())
                .filter(Container.class::isInstance)
                .forEach(inner -> forEachIn((Container) inner, visitor));
    }

    private static boolean endsAStatement(RTObject item) {
        return item instanceof VariableAssignment
                || AuthoredText.is(item, CommandType.PopEvaluatedValue)
                || AuthoredText.is(item, CommandType.EvalOutput);
    }
}
