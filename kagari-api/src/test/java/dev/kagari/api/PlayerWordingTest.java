package dev.kagari.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlayerWordingTest {
    private static final String CODE = "crate::dome::talk";

    @Test
    void noDivergenceShowsAPlayerWhatWasWrittenForTheAuthor() {
        var all = new ArrayList<Divergence>(List.of(
                new Divergence.EmptySlot(Slot.quick()),
                new Divergence.MissingEntry(CODE),
                new Divergence.OtherStory(CODE),
                new Divergence.Arguments(CODE),
                new Divergence.DifferentChoice(2, CODE, CODE),
                new Divergence.MissingArm(2, CODE, "“Wait (a while).” (" + CODE + ")"),
                new Divergence.StoryEnded(1),
                new Divergence.TooFewSteps(2, 1),
                new Divergence.RuntimeError(CODE),
                new Divergence.InDoubt(CODE),
                new Divergence.NotCarried(CODE),
                new Divergence.Rejected(CODE, CODE),
                new Divergence.StepLimit(9)));
        Stream.of(Divergence.Unreadable.Reason.values())
                .forEach(reason -> all.add(new Divergence.Unreadable(reason, CODE)));

        assertThat(all.stream().<Class<?>>map(Object::getClass).distinct())
                .containsExactlyInAnyOrder(Divergence.class.getPermittedSubclasses());
        assertThat(all)
                .extracting(Divergence::forPlayer)
                .noneMatch(words -> words.contains("crate"))
                .anyMatch(words -> words.endsWith("“Wait (a while).”."));
    }

    @Test
    void warningGivesItsCauseAndNoBackendsName() {
        assertThat(new Warning(
                                Warning.Kind.AUTOSAVE_FAILED,
                                "The autosave failed on \"default\".",
                                StorageException.Kind.FULL)
                        .forPlayer())
                .get()
                .asString()
                .contains("is full")
                .doesNotContain("default");
        assertThat(new Warning(Warning.Kind.DRIFT, "Call markDirty.").forPlayer())
                .isEmpty();
    }
}
