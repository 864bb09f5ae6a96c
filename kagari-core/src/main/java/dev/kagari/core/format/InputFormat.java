package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input of a turn as JSON: one field, whose name says what kind it is. */
final class InputFormat {
    private InputFormat() {}

    static void write(JsonGenerator out, Input input) throws IOException {
        if (input instanceof Input.Selection selection) {
            out.writeObjectFieldStart("take");
            out.writeNumberField("index", selection.index());
            out.writeStringField("id", selection.id());
            if (selection.stable()) {
                out.writeBooleanField("stable", true);
            }
            out.writeStringField("text", selection.text());
            JsonOut.optional(out, "value", selection.value());
            out.writeEndObject();
        } else if (input instanceof Input.Answer answer) {
            out.writeStringField("answer", answer.text());
        } else if (input instanceof Input.HostCommand order) {
            out.writeFieldName("command");
            JsonOut.object(out, order.command(), InputFormat::writeCommand);
        }
    }

    /** Reads the input that was given at a stop, if there was one. */
    static @Nullable Input read(JsonFields turn, Stop stop) throws UnreadableException {
        if (turn.has("take") && stop instanceof Stop.Menu menu) {
            JsonFields take = turn.object("take");
            return new Input.Selection(
                    take.count("index", menu.options().size() - 1),
                    take.text("id"),
                    take.flag("stable"),
                    take.text("text"),
                    take.optionalText("value"));
        } else if (turn.has("answer") && stop instanceof Stop.Question) {
            return new Input.Answer(turn.text("answer"));
        }
        return turn.has("command") ? new Input.HostCommand(readCommand(turn.object("command"))) : null;
    }

    private static void writeCommand(JsonGenerator out, Command command) throws IOException {
        if (command instanceof Command.SetVariable set) {
            out.writeStringField("set", set.name());
            out.writeFieldName("value");
            ValueFormat.write(out, set.value());
        } else if (command instanceof Command.Call call) {
            out.writeStringField("call", call.function());
            JsonOut.list(out, "arguments", call.arguments(), ValueFormat::write);
        } else if (command instanceof Command.Jump jump) {
            out.writeStringField("jump", jump.target());
            JsonOut.list(out, "arguments", jump.arguments(), ValueFormat::write);
        } else if (command instanceof Command.SwitchFlow change) {
            out.writeStringField("switchFlow", change.flow());
            if (change.jump() != null) {
                writeCommand(out, change.jump());
            }
        } else if (command instanceof Command.RemoveFlow removal) {
            out.writeStringField("removeFlow", removal.flow());
        }
    }

    private static Command readCommand(JsonFields command) throws UnreadableException {
        List<Value> arguments = command.list("arguments", ValueFormat::read);
        Command.Jump jump = command.has("jump") ? new Command.Jump(command.text("jump"), arguments) : null;
        if (command.has("set")) {
            return new Command.SetVariable(command.text("set"), ValueFormat.read(command.any("value")));
        } else if (command.has("call")) {
            return new Command.Call(command.text("call"), arguments);
        } else if (command.has("switchFlow")) {
            return new Command.SwitchFlow(command.text("switchFlow"), jump);
        }
        return jump != null ? jump : new Command.RemoveFlow(command.text("removeFlow"));
    }
}
