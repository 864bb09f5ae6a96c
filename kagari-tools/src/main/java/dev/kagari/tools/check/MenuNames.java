package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.Outline;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.NestedNames;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a choice one name however many of its options are on offer. */
final class MenuNames {
    private MenuNames() {}

    static String nameOf(Stop.Menu menu, @Nullable Input input) {
        if (menu.id() != null) {
            return menu.id();
        }
        return input instanceof Input.Selection taken && !taken.stable()
                ? NestedNames.holderOf(taken.id())
                : menu.place();
    }

    static String nameOf(Step.Choice choice) {
        if (choice.id() != null) {
            return choice.id();
        }
        return choice.options().stream()
                .filter(option -> !option.stable())
                .map(option -> NestedNames.holderOf(option.id()))
                .findFirst()
                .orElse(choice.place());
    }

    /** Whether most of the options of a menu without an ID are written nowhere in the story. */
    static boolean isGone(Stop.Menu menu, Story story) {
        List<String> texts = StoryFeatures.outlineOf(story).options().stream()
                .filter(arm -> arm.place().equals(menu.place()) || !story.hasPlace(menu.place()))
                .map(Outline.Arm::text)
                .collect(toImmutableList());
        long found = menu.options().stream()
                .filter(option -> texts.stream().anyMatch(text -> text != null && option.matches(text)))
                .count();
        // A text that is worked out in play could be any of them.
        return 2 * (found + texts.stream().filter(Objects::isNull).count())
                < menu.options().size();
    }

    /** Whether the save has a selection at this choice, from a segment on. Only a choice with an ID can be told. */
    static boolean isDecidedLater(Step.Choice choice, Trace trace, int segment) {
        return choice.id() != null
                && trace.turns().from(Math.min(segment, trace.turns().size())).stream()
                        .anyMatch(turn -> turn.segment().stop() instanceof Stop.Menu menu
                                && Objects.equals(choice.id(), menu.id()));
    }
}
