package dev.kagari.tools.check;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.Migrations;
import dev.kagari.api.Option;
import dev.kagari.api.WiringException;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.NestedNames;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.replay.DivergencePoint;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The migrations that might get a save past the point where replay stopped. */
final class MigrationGuesses {
    private static final int MOST_ENTRIES_TRIED = 200;

    private final Story story;
    private final Set<String> names;
    private final List<String> oldChoices;
    private final Set<String> moved = new HashSet<>();

    MigrationGuesses(Story story, List<String> oldChoices) {
        this.story = story;
        this.oldChoices = oldChoices;
        names = StoryFeatures.outlineOf(story).names();
    }

    boolean isInStory(String name) {
        return names.contains(name);
    }

    /** In the order of their likelihood. */
    Stream<Migrations> at(Migrations draft, Divergence divergence, @Nullable DivergencePoint at, Trace trace) {
        if (divergence instanceof Divergence.MissingEntry missing) {
            return StoryFeatures.outlineOf(story).entries().keySet().stream()
                    .limit(MOST_ENTRIES_TRIED)
                    .flatMap(entry -> renamed(draft, missing.entry(), entry));
        } else if (at == null) {
            return Stream.empty();
        }
        String gone = at.stop() instanceof Stop.Menu menu
                ? menu.id()
                : at.stop() instanceof Stop.Question question ? question.id() : null;
        String found = at.found() instanceof Step.Choice choice
                ? choice.id()
                : at.found() instanceof Step.Question question ? question.id() : null;
        var guesses = new ArrayList<Stream<Migrations>>();
        if (gone != null && found != null && resembles(at) && isNew(found, draft)) {
            guesses.add(renamed(draft, gone, found));
        }
        if (at.found() instanceof Step.Choice choice && at.foundIsItsChoice()) {
            return renamedVariants(draft, at, choice);
        }
        // A choice that a condition hides is still there, and declaring it removed would drop real selections.
        if (RootCause.isOfGoneChoice(at, story) && (gone != null || at.input() instanceof Input.Selection)) {
            guesses.add(Stream.of(
                    draft.remove(gone != null ? gone : ((Input.Selection) requireNonNull(at.input())).text())));
        }
        if (at.found() instanceof Step.Choice choice && !hasMoved(choice, trace, at) && !at.foundIsRecorded()) {
            guesses.add(defaults(draft, choice));
        }
        return guesses.stream().flatMap(some -> some);
    }

    /** Players have made such a choice, though at another point, so a default would stand in for their decision. */
    private boolean hasMoved(Step.Choice choice, Trace trace, DivergencePoint at) {
        if (MenuNames.isDecidedLater(choice, trace, at.segment())) {
            moved.add(MenuNames.nameOf(choice));
        }
        return moved.contains(MenuNames.nameOf(choice));
    }

    /** A choice that some save knows under its present ID is no other choice renamed. */
    private boolean isNew(String id, Migrations draft) {
        return oldChoices.stream().map(draft::current).noneMatch(id::equals);
    }

    private static boolean resembles(DivergencePoint at) {
        if (!(at.stop() instanceof Stop.Menu menu && at.found() instanceof Step.Choice choice)) {
            return at.stop() instanceof Stop.Question && at.found() instanceof Step.Question;
        }
        return choice.options().stream()
                .anyMatch(option ->
                        menu.options().stream().anyMatch(old -> old.likeness(TextFingerprint.of(option.text())) >= 0.5)
                                || (at.input() instanceof Input.Selection taken
                                        && taken.stable()
                                        && hasVariantOf(option, taken)));
    }

    /** The enum may have another name. */
    private static boolean hasVariantOf(Option option, Input.Selection taken) {
        UnaryOperator<String> variant = id -> NestedNames.ownPartOf(id).replaceFirst(".*::", "");
        return variant.apply(option.id()).equals(variant.apply(taken.id()));
    }

    /** Only one with like words or the same variant: any other arm would let the save go on too, but not as the player chose. */
    private Stream<Migrations> renamedVariants(Migrations draft, DivergencePoint at, Step.Choice choice) {
        if (!(at.input() instanceof Input.Selection taken && taken.stable() && choice.id() != null)) {
            return Stream.empty();
        }
        TextFingerprint text = TextFingerprint.of(taken.text());
        List<TextFingerprint> siblings = ((Stop.Menu) at.stop()).options();
        return choice.options().stream()
                .filter(option -> option.stable()
                        && (hasVariantOf(option, taken) || text.likeness(TextFingerprint.of(option.text())) >= 0.5))
                .filter(option ->
                        text.matches(option.text()) || siblings.stream().noneMatch(old -> old.matches(option.text())))
                .sorted(Comparator.comparingDouble(option -> -text.likeness(TextFingerprint.of(option.text()))))
                .limit(1)
                .flatMap(option ->
                        renamed(draft, NestedNames.ownPartOf(taken.id()), NestedNames.ownPartOf(option.id())));
    }

    private static Stream<Migrations> defaults(Migrations draft, Step.Choice choice) {
        return choice.options().stream()
                .map(option ->
                        draft.takeByDefault(option.stable() && choice.id() != null ? option.id() : option.text()));
    }

    /** The widest rename that explains it: of the module, if the rest of the two names agrees and the module is gone. */
    Stream<Migrations> renamed(Migrations draft, String old, String now) {
        if (names.contains(old) || !names.contains(now)) {
            return Stream.empty();
        }
        String oldParent = NestedNames.parentOf(old);
        String parent = NestedNames.parentOf(now);
        if (!oldParent.equals(old) && !names.contains(oldParent)) {
            if (old.substring(oldParent.length()).equals(now.substring(parent.length())) && names.contains(parent)) {
                return renamed(draft, oldParent, parent);
            }
        }
        try {
            return Stream.of(draft.rename(old, now));
        } catch (WiringException cycle) {
            return Stream.empty();
        }
    }
}
