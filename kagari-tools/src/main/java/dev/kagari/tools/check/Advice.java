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

/** What an author can do about a problem. */
final class Advice {
    private static final String RECOVERY =
            "a load then carries the save if it can, and players can recover it by deciding here.";

    private Advice() {}

    static String on(Divergence why, @Nullable DivergencePoint at, @Nullable Trace trace, Story story) {
        if (why instanceof Divergence.Unreadable) {
            return "The patch is not the cause. Give the wiring that wrote these files, or take them out of the folder.";
        } else if (why instanceof Divergence.OtherStory) {
            return "If this is the same story, give both versions one --story-id. If not, take these saves out of the folder.";
        } else if (why instanceof Divergence.MissingEntry) {
            return "If the entry has a new name, declare that under \"renames\". Otherwise put the entry back, since these saves cannot begin without it.";
        } else if (why instanceof Divergence.Arguments) {
            return "Give each new parameter of the entry a value under \"arguments\", or restore the parameters.";
        } else if (why instanceof Divergence.RuntimeError || why instanceof Divergence.StepLimit) {
            return "No migration can help. Mend the story, since a new player who takes the same options may meet this too.";
        } else if (why instanceof Divergence.MissingArm
                && at != null
                && at.input() instanceof Input.Selection taken
                && !taken.stable()) {
            return "This option has no ID, so no migration can name it. If you only rewrote it, keep either its label or its own lines as they were, and give it an ID for the next patch. If it is gone, put it back or leave it out: "
                    + RECOVERY;
        } else if (why instanceof Divergence.MissingArm) {
            return "If the option has a new name, declare that under \"renames\". If it is gone, no migration can help, since any other option would replace the player's decision. Put it back, or leave it out: "
                    + RECOVERY;
        } else if (why instanceof Divergence.TooFewSteps || why instanceof Divergence.StoryEnded) {
            return "The story no longer leads to where these saves stand. Put the way back, or leave it: " + RECOVERY;
        } else if (at == null) {
            return "Replay cannot tell whether it gives these players their own game. Give the changed choices IDs or renames, or let the saves be carried.";
        } else if (RootCause.isOfGoneChoice(at, story)
                || (at.stop() instanceof Stop.Question question
                        && !StoryFeatures.outlineOf(story).names().contains(question.id()))) {
            return "The story no longer has a choice or question that these saves answered. If it has a new name or place, declare that under \"renames\". Only if it is really gone, list it under \"removed\", which drops what players chose there.";
        } else if (at.foundIsRecorded()
                || (trace != null
                        && at.found() instanceof Step.Choice choice
                        && MenuNames.isDecidedLater(choice, trace, at.segment()))) {
            return "These saves made their choices in another order, or the story now passes one by. No migration can keep all their decisions. Restore the order, or leave it: "
                    + RECOVERY;
        } else if (at.found() instanceof Step.Question) {
            return "These saves have no answer to a new question, and no migration can give one. Ask it later in the story, or leave it: "
                    + RECOVERY;
        }
        return "These saves meet a choice that they never made. List the option that old players should get under \"defaults\", or leave it: "
                + RECOVERY;
    }
}
