package dev.kagari.core.trace;

import dev.kagari.api.Option;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Step;
import org.jspecify.annotations.Nullable;

/** What a story is given at a step. */
public sealed interface Input {
    /** Whether it leaves the step. */
    default boolean moves() {
        return !(this instanceof HostCommand order) || order.command().moves();
    }

    /** The player takes an option. */
    record Selection(
            int index,
            String id,
            boolean stable,
            String text,
            @Nullable String value) implements Input {
        public static Selection of(Step.Choice choice, int index) {
            Option option = choice.options().get(index);
            return new Selection(index, option.id(), option.stable(), option.text(), option.value());
        }
    }

    /** The player answers a question. */
    record Answer(String text) implements Input {}

    /** The host gives a command. */
    record HostCommand(Command command) implements Input {}
}
