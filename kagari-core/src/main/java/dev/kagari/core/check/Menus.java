package dev.kagari.core.check;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import org.jspecify.annotations.Nullable;

/** Gives a choice one name however many of its options are on offer. */
final class Menus {
    private Menus() {}

    static String nameOf(Stop.Menu menu, @Nullable Input input) {
        if (menu.id() != null) {
            return menu.id();
        }
        return input instanceof Input.Selection taken && !taken.stable() ? holderOf(taken.id()) : menu.place();
    }

    static String nameOf(Step.Choice choice) {
        if (choice.id() != null) {
            return choice.id();
        }
        return choice.options().stream()
                .filter(option -> !option.stable())
                .map(option -> holderOf(option.id()))
                .findFirst()
                .orElse(choice.place());
    }

    /** A positional ID ends in the option's number. */
    private static String holderOf(String id) {
        return id.substring(0, Math.max(0, id.lastIndexOf("/#")));
    }
}
