package dev.kagari.api;

import java.util.Locale;

/** Why a save could not be loaded. Where one has a {@code selection}, it counts the save's selections from 1. */
public sealed interface Divergence {
    /** A name for programs, such as {@code missing-arm}. */
    String cause();

    /** A message for the author, which names IDs and places. */
    String describe();

    /** A message for the player, in the story's own words. */
    default String forPlayer() {
        return PlayerWording.of(this);
    }

    /** Whether the save begins as this story does, so that {@link StoryGame#recover} can replay part of it. */
    default boolean isRecoverable() {
        return this instanceof DifferentChoice
                || this instanceof MissingArm
                || this instanceof StoryEnded
                || this instanceof TooFewSteps
                || this instanceof RuntimeError
                || this instanceof StepLimit
                || this instanceof InDoubt;
    }

    /** The slot is empty, or past the count. */
    record EmptySlot(Slot slot) implements Divergence {
        @Override
        public String cause() {
            return "empty-slot";
        }

        @Override
        public String describe() {
            return "Slot " + slot + " is empty.";
        }
    }

    /** The bytes are not a save that this version can read. */
    record Unreadable(Reason reason, String detail) implements Divergence {
        /** What is wrong with them. */
        public enum Reason {
            DAMAGED,
            NOT_A_SAVE,
            NEWER_VERSION,
            /** Storage lists the save but cannot deliver it. A load throws instead. */
            INACCESSIBLE,
            /** It is whole, but not signed with the wiring's key. Its cause is {@code wrong-key}. */
            WRONG_KEY,
            /** It is past a limit on size or nesting. */
            TOO_LARGE,
            /** It is a story game's and a state game was to load it, or the reverse. */
            OTHER_KIND,
            /** It is a state that a game of another name wrote. */
            OTHER_GAME
        }

        @Override
        public String cause() {
            return reason == Reason.WRONG_KEY ? "wrong-key" : "unreadable";
        }

        @Override
        public String describe() {
            String why = switch (reason) {
                case DAMAGED -> "it is damaged (%s). Use another save, or restore this one from a backup.";
                case NOT_A_SAVE -> "the file is not a save (%s). Use a file that the game wrote.";
                case NEWER_VERSION -> "it is from a newer version of the game (%s). Update the game.";
                case INACCESSIBLE -> "%s";
                case WRONG_KEY ->
                    "its signature or codec does not fit (%s). It is kept. Use the key that it was saved with, and the same codecs.";
                case TOO_LARGE -> "it is past Kagari's limits (%s). Use another save.";
                case OTHER_GAME -> "it belongs to another game (%s). To take it all the same, import it with --force.";
                case OTHER_KIND -> "it belongs to another kind of game (%s). Load it in the game that wrote it.";
            };
            return "The save cannot be read: " + String.format(why, detail);
        }
    }

    /** The scene at which the save starts no longer exists. */
    record MissingEntry(String entry) implements Divergence {
        @Override
        public String cause() {
            return "missing-entry";
        }

        @Override
        public String describe() {
            return "The story that this save starts in, " + entry + ", is missing from this version of the game.";
        }
    }

    /**
     * The save belongs to another story.
     *
     * @param story its name, as {@link SlotInfo#story} gives it; empty if the save does not say
     */
    record OtherStory(String story) implements Divergence {
        @Override
        public String cause() {
            return "missing-entry";
        }

        @Override
        public String describe() {
            return "This save belongs to another story" + (story.isEmpty() ? "" : ", “" + story + "”")
                    + ". Load it in that story.";
        }
    }

    /** The values with which the save starts do not suit the entry scene. */
    record Arguments(String detail) implements Divergence {
        @Override
        public String cause() {
            return "arguments";
        }

        @Override
        public String describe() {
            return "The starting values of this save no longer fit the story. " + detail;
        }
    }

    /** The story reaches another choice than the recorded one. */
    record DifferentChoice(int selection, String expected, String found) implements Divergence {
        @Override
        public String cause() {
            return "different-choice";
        }

        @Override
        public String describe() {
            return String.format(
                    "The story has changed at choice %s of this save: expected %s, but found %s.",
                    selection, expected, found);
        }
    }

    /** The choice is there, but the option taken is gone or hidden. */
    record MissingArm(int selection, String choice, String arm) implements Divergence {
        @Override
        public String cause() {
            return "missing-arm";
        }

        @Override
        public String describe() {
            return String.format(
                    "The story has changed at choice %s of this save: %s no longer offers %s.", selection, choice, arm);
        }
    }

    /** The story ends before the recorded selections do. */
    record StoryEnded(int selectionsLeft) implements Divergence {
        @Override
        public String cause() {
            return "story-ended";
        }

        @Override
        public String describe() {
            return String.format(
                    "The story now ends before this save does, with %s %s left.",
                    selectionsLeft, selectionsLeft == 1 ? "selection" : "selections");
        }
    }

    /** The saved step is gone, and fewer steps follow the last selection than were recorded. */
    record TooFewSteps(int expected, int reached) implements Divergence {
        @Override
        public String cause() {
            return "too-few-steps";
        }

        @Override
        public String describe() {
            return String.format(
                    "The saved passage is now shorter: expected %s %s after the last choice, but reached %s.",
                    expected, expected == 1 ? "step" : "steps", reached);
        }
    }

    /** The story fails on the way to the saved step. */
    record RuntimeError(String error) implements Divergence {
        @Override
        public String cause() {
            return "runtime-error";
        }

        @Override
        public String describe() {
            return "The story stopped with an error on the way to this save. " + error;
        }
    }

    /** Replay arrived, but it may not have come to the player's own game. */
    record InDoubt(String why) implements Divergence {
        @Override
        public String cause() {
            return "different-choice";
        }

        @Override
        public String describe() {
            return "Replay cannot be sure of this save. " + why;
        }
    }

    /** The save cannot go on from its snapshot. */
    record NotCarried(String why) implements Divergence {
        @Override
        public String cause() {
            return "different-choice";
        }

        @Override
        public String describe() {
            return "The save cannot be carried over to this version of the story: " + why
                    + (why.endsWith(".") ? "" : ".");
        }
    }

    /** A state game's own code failed on the save: a migration step, or a part that was to take its state. */
    record Rejected(String where, String error) implements Divergence {
        @Override
        public String cause() {
            return "runtime-error";
        }

        @Override
        public String describe() {
            return "The game could not take this save, and is as it was: " + where + " failed. " + error;
        }
    }

    /** The story runs on for far more steps than the save recorded. */
    record StepLimit(int limit) implements Divergence {
        @Override
        public String cause() {
            return "step-limit";
        }

        @Override
        public String describe() {
            return String.format(
                    Locale.ROOT,
                    "The story did not reach this save within the step limit, %,d steps past the save's own length."
                            + " It may be caught in a loop.",
                    limit);
        }
    }
}
