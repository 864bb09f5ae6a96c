package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.ControlCommand;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import java.util.List;

/** A command that blade-ink gets wrong for some input. It first puts that input into a form that blade-ink gets right. */
final class CorrectedCommand extends ControlCommand {

    private CorrectedCommand(CommandType type) {
        super(type);
    }

    /** Returns what should stand in place of the command at this position. */
    static RTObject of(List<RTObject> content, int position) {
        var command = (ControlCommand) content.get(position);
        CommandType type = command.getCommandType();
        boolean endsPlainTag = position >= 2
                && content.get(position - 1) instanceof StringValue
                && AuthoredText.is(content.get(position - 2), CommandType.BeginTag);
        return type == CommandType.EvalOutput || (type == CommandType.EndTag && !endsPlainTag)
                ? new CorrectedCommand(type)
                : command;
    }

    /** blade-ink asks just before it carries a command out. It and we also ask at other times, when nothing is due. */
    @Override
    public CommandType getCommandType() {
        CommandType type = super.getCommandType();
        Interpreter ink = RunningInterpreter.ifAny();
        if (ink != null && type == CommandType.EvalOutput) {
            printValue(ink);
        } else if (ink != null && isDue(ink)) {
            joinTagOfOption(ink.flow().outputStream);
        }
        return type;
    }

    private boolean isDue(Interpreter ink) {
        return equals(BladeInternals.instructionOf(ink.flow().callStack));
    }

    /** blade-ink would print a real as Java does, and some list items of equal value in hash order. */
    private void printValue(Interpreter ink) {
        List<RTObject> stack = BladeInternals.STACK.get(ink.getState());
        int top = stack.size() - 1;
        Object value = top >= 0 && stack.get(top) instanceof AbstractValue known ? known.getValueObject() : null;
        if (value instanceof Float real && isDue(ink)) {
            stack.set(top, new StringValue(ValueText.of(real)));
        } else if (value instanceof InkList list && isDue(ink)) {
            stack.set(top, new StringValue(ValueText.of(list)));
        }
    }

    /** blade-ink joins the pieces of an option's tag backwards, so it is given just one. */
    private static void joinTagOfOption(List<RTObject> output) {
        int start = output.size();
        while (start > 0 && !(output.get(start - 1) instanceof ControlCommand)) {
            start--;
        }
        List<RTObject> pieces = output.subList(start, output.size());
        if (pieces.size() < 2 || output.stream().noneMatch(CorrectedCommand::beginsString)) {
            return;
        }
        var tag = new StringBuilder();
        for (RTObject piece : pieces) {
            if (piece instanceof StringValue words) {
                tag.append(words.getValue());
            }
        }
        pieces.clear();
        output.add(new StringValue(tag.toString()));
    }

    private static boolean beginsString(RTObject item) {
        // The output may hold this very command, and asking for its type would lead back here.
        return !(item instanceof CorrectedCommand) && AuthoredText.is(item, CommandType.BeginString);
    }
}
