package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes options by what they lead to in play, so that they can be compared with one that a trace took. */
final class OptionProbe {
    private static final int RESPONSES = 2;

    private final Stop.Menu menu;
    private final Input.Selection taken;
    private final TextFingerprint label;
    private final Response response;
    private final @Nullable TextFingerprint nextMenu;
    private final boolean hasLookalike;

    OptionProbe(Stop.Menu menu, Input.Selection taken, Segment following) {
        this.menu = menu;
        this.taken = taken;
        label = menu.options().get(taken.index());
        response = following.response().withoutRepeating(label);
        nextMenu = headOf(following.stop());
        hasLookalike = menu.options().stream().filter(label::equals).count() > 1;
    }

    static LandmarkFingerprint labelled(TextFingerprint text) {
        return LandmarkFingerprint.option(text, List.of(), List.of(), "");
    }

    List<LandmarkFingerprint> recorded(List<LandmarkFingerprint> now) {
        List<TextFingerprint> after = opening(response, nextMenu);
        // Where a sibling leads to the same, the recorded option has only its text and its value to be known by.
        boolean isShared = !after.isEmpty()
                && menu.options().stream()
                        .anyMatch(text -> sibling(text, now).after().equals(after));
        LandmarkFingerprint chosen = LandmarkFingerprint.option(
                label, isShared ? List.of() : after, logicOf(taken.value()), taken.stable() ? taken.id() : "");
        return IntStream.range(0, menu.options().size())
                .mapToObj(i ->
                        i == taken.index() ? chosen : sibling(menu.options().get(i), now))
                .collect(toImmutableList());
    }

    /** {@code ahead} are the steps that the option leads to. */
    LandmarkFingerprint describe(Option option, List<Step> ahead) {
        TextFingerprint text = TextFingerprint.of(option.text());
        Response said = Response.of(ahead, RESPONSES + 1).withoutRepeating(text);
        List<TextFingerprint> after = opening(said, ahead.isEmpty() ? null : headOf(ahead.get(ahead.size() - 1)));
        if (response.own() > 0 && said.own() == 0) {
            // To lead to the lines that the recorded option led to does not make another option that one.
            after = List.of();
        } else if (response.own() == 0 && said.own() > 0 && !response.parts().isEmpty()) {
            after = List.of(text);
        }
        return LandmarkFingerprint.option(text, after, logicOf(option.value()), option.stable() ? option.id() : "");
    }

    /** An option's first lines, or else the menu that follows at once. */
    private List<TextFingerprint> opening(Response said, @Nullable TextFingerprint followingMenu) {
        // A replacement goes on as the old option did, so what follows an option's own lines only tells lookalikes
        // apart.
        return Stream.concat(said.parts().stream(), Stream.ofNullable(followingMenu))
                .limit(hasLookalike ? RESPONSES : Math.max(1, Math.min(RESPONSES, said.own())))
                .collect(toImmutableList());
    }

    private static @Nullable TextFingerprint headOf(Stop stop) {
        return stop instanceof Stop.Menu next && !next.options().isEmpty()
                ? (next.id() != null
                        ? TextFingerprint.of(TextFingerprint.term(next.id()))
                        : next.options().get(0))
                : null;
    }

    private static @Nullable TextFingerprint headOf(Step step) {
        return step instanceof Step.Choice choice
                ? TextFingerprint.of(
                        choice.id() != null
                                ? TextFingerprint.term(choice.id())
                                : choice.options().get(0).text())
                : null;
    }

    /** A sibling is whichever option has its text, unless that one says the recorded option's own words. */
    private LandmarkFingerprint sibling(TextFingerprint text, List<LandmarkFingerprint> now) {
        List<LandmarkFingerprint> same =
                now.stream().filter(option -> option.text().equals(text)).collect(toImmutableList());
        boolean isItself = same.size() == 1
                && !text.equals(label)
                && !(response.own() > 0
                        && same.get(0).after().contains(response.parts().get(0)));
        return isItself ? same.get(0) : labelled(text);
    }

    private static List<String> logicOf(@Nullable String value) {
        return value == null ? List.of() : List.of(value);
    }

    /** An option that leads where the recorded one did, as if it led nowhere. */
    LandmarkFingerprint withoutSharedResponse(LandmarkFingerprint option) {
        return option.after().equals(opening(response, nextMenu))
                ? LandmarkFingerprint.option(option.text(), List.of(), option.logic(), option.stableId())
                : option;
    }
}
