package dev.kagari.api;

import java.util.Optional;

/** Sentences for players. None holds an ID, a knot, a path, a backend's name or an engine's error. */
final class PlayerWording {
    private static final String CHANGED = "An update has changed the story";

    private PlayerWording() {}

    static String of(Divergence why) {
        if (why instanceof Divergence.EmptySlot empty) {
            return empty.slot().kind() == Slot.Kind.QUICK ? "There is no quick save yet." : "That slot is empty.";
        } else if (why instanceof Divergence.Unreadable unreadable) {
            return of(unreadable.reason());
        } else if (why instanceof Divergence.OtherStory) {
            return "This save belongs to another story.";
        } else if (why instanceof Divergence.MissingEntry || why instanceof Divergence.Arguments) {
            return "This save begins in a way that this version of the game does not have. Use another save.";
        } else if (why instanceof Divergence.MissingArm missing) {
            // The option's words are followed by its ID.
            return "An update has taken away an option that you chose: "
                    + missing.arm().replaceFirst("(?s)” \\([^“”]*$", "”") + ".";
        } else if (why instanceof Divergence.DifferentChoice different) {
            return CHANGED + " at choice " + different.selection() + " of this save.";
        } else if (why instanceof Divergence.StoryEnded) {
            return CHANGED + ", and it now ends before the place where you saved.";
        } else if (why instanceof Divergence.TooFewSteps) {
            return "An update has taken away the passage where you saved.";
        } else if (why instanceof Divergence.Rejected) {
            return "This version of the game could not take the save. The save is unharmed, so try it again after the next update.";
        }
        return CHANGED + " on the way to this save.";
    }

    private static String of(Divergence.Unreadable.Reason reason) {
        return switch (reason) {
            case DAMAGED -> "This save is damaged. Use another one, or restore it from a backup.";
            case NOT_A_SAVE -> "This file is not a save. Use a file that the game exported.";
            case NEWER_VERSION -> "This save is from a newer version of the game. Update the game.";
            case INACCESSIBLE -> "This save cannot be reached just now. Try again later.";
            case WRONG_KEY ->
                "This save was changed outside the game, or is from another edition of it. Use another save.";
            case TOO_LARGE -> "This save is too large to load. Use another save.";
            case OTHER_KIND, OTHER_GAME -> "This save belongs to another game.";
        };
    }

    static Optional<String> of(LoadResult.Loaded loaded) {
        if (loaded.carried()) {
            return Optional.of(
                    CHANGED + " before this point. You go on from where you saved, and may have missed what is new.");
        } else if (!loaded.inferences().isEmpty()) {
            return Optional.of(CHANGED + " since this save. You are as near to where you saved as it allows.");
        }
        return loaded.changed().isEmpty()
                ? Optional.empty()
                : Optional.of("An update has changed what your earlier choices led to.");
    }

    static Optional<String> of(Warning warning) {
        String cause = warning.cause() == null ? "" : " " + warning.cause().forPlayer();
        return Optional.ofNullable(
                switch (warning.kind()) {
                    case AUTOSAVE_FAILED -> "The game could not autosave, and will try again." + cause;
                    case SAVE_FAILED -> "The game was not saved." + cause;
                    case META_FAILED ->
                        "The record of what you have read and seen could not be read or stored. Your saves are not affected."
                                + cause;
                    case HISTORY_FAILED -> "Your undo history could not be stored." + cause;
                    case SYNC_FAILED -> "Your saves could not be synced just now. The game will try again.";
                    case BRANCH_UNREACHABLE ->
                        "Some autosaves cannot be reached just now, and may be newer than those shown." + cause;
                    case AUTOSAVE_INCOMPLETE ->
                        "An autosave is incomplete and cannot be loaded, so you may be offered an older one. If another program syncs your saves, let it finish. Otherwise delete that autosave.";
                    case SET_ASIDE -> "A save was moved out of its slot. It is kept among the earlier saves.";
                    case FORKED ->
                        "The game has gone two ways, on two devices or in two windows. Both saves are kept, so pick the one to go on with.";
                    case SAVE_ARRIVED -> "A newer save has come from another device. Load again to go on from there.";
                    case SAVE_DROPPED -> warning.message();
                    case STORE_LEFT, NOT_TAKEN_OVER ->
                        "Saves from an older version could not be fetched. They are unharmed, and the next launch tries again.";
                    case NO_THUMBNAIL, NOT_DETERMINISTIC, DRIFT, INEXACT_EXPORT, MIGRATION_UNUSED -> null;
                });
    }
}
