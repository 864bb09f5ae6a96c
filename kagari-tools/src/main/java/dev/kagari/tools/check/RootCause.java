package dev.kagari.tools.check;

import dev.kagari.api.Divergence;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.replay.DivergencePoint;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import org.jspecify.annotations.Nullable;

/**
 * What the saves of one problem have in common.
 *
 * @param subject the option, choice or error that is to blame
 */
record RootCause(String cause, String place, String subject) {
    /** One new choice stops saves that expected many others, and one removed choice lets them run into many. */
    static RootCause of(Divergence divergence, @Nullable DivergencePoint at, Trace trace, Story story) {
        String cause = divergence.cause();
        if (at == null || divergence instanceof Divergence.RuntimeError) {
            return new RootCause(
                    cause,
                    at == null ? "" : ChoiceGraph.placeOfNearest(trace, segmentToBlame(divergence, at)),
                    divergence.describe());
        }
        if (at.foundIsItsChoice() && at.input() instanceof Input.Selection taken) {
            return new RootCause(cause, placeOf(at.stop()), taken.id());
        }
        boolean isGone = at.foundIsRecorded() || isOfGoneChoice(at, story);
        if (!isGone && !(divergence instanceof Divergence.TooFewSteps)) {
            if (at.found() instanceof Step.Choice choice) {
                return new RootCause("different-choice", choice.place(), MenuNames.nameOf(choice));
            } else if (at.found() instanceof Step.Question question) {
                return new RootCause(cause, question.id(), "");
            }
        }
        return new RootCause(
                cause,
                placeOf(at.stop()),
                at.stop() instanceof Stop.Menu menu
                        ? "old " + (menu.id() == null && isGone ? "" : MenuNames.nameOf(menu, at.input()))
                        : "");
    }

    /** The segment whose stop is at fault. An error comes of the choice before it, and not of the one that it kept replay from. */
    static int segmentToBlame(Divergence divergence, @Nullable DivergencePoint at) {
        return at == null ? 0 : at.segment() - (divergence instanceof Divergence.RuntimeError ? 1 : 0);
    }

    static boolean isOfGoneChoice(DivergencePoint at, Story story) {
        return at.stop() instanceof Stop.Menu menu
                && (menu.id() == null
                        ? MenuNames.isGone(menu, story)
                        : !StoryFeatures.outlineOf(story).names().contains(menu.id()));
    }

    private static String placeOf(Stop stop) {
        return stop instanceof Stop.Question question ? question.id() : stop.place();
    }
}
