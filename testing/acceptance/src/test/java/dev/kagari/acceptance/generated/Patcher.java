package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Roll;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes one to four edits in the story of a seed. */
final class Patcher {
    private final Plot original;
    private final Draft draft;
    private final SceneEdits scenes;
    private final OptionEdits options;
    private final LineEdits lines;

    Patcher(long seed) {
        original = new Author(seed).plot;
        // The same seed gives the same identities, in a copy that may be edited.
        draft = new Draft(new Author(seed));
        scenes = new SceneEdits(draft);
        options = new OptionEdits(draft);
        lines = new LineEdits(draft);
    }

    Patch patch() {
        boolean translates = draft.author.chance(10);
        int count = 1 + draft.author.random.nextInt(4) - (translates ? 1 : 0);
        var untried = new ArrayList<>(translates ? editsThatShowInCode() : allEdits());
        Collections.shuffle(untried, draft.author.random);
        var edits = new ArrayList<String>();
        for (int i = 0; i < untried.size() && edits.size() < count; i++) {
            untried.get(i).get().ifPresent(edits::add);
            draft.updateReadouts();
        }
        boolean linesUnrecognisable = translates && edits.stream().anyMatch(edit -> edit.startsWith("insert scene"));
        if (translates) {
            lines.translate().ifPresent(edits::add);
        }
        return new Patch(
                new Flow(original), new Flow(draft.plot), edits, draft.displaced, draft.detached, linesUnrecognisable);
    }

    /** An edit that is listed twice is twice as likely. */
    private List<Supplier<Optional<String>>> allEdits() {
        return List.of(
                scenes::insert,
                scenes::insert,
                scenes::remove,
                scenes::remove,
                scenes::swap,
                scenes::move,
                scenes::gate,
                scenes::renameKnot,
                scenes::extendEnding,
                options::insert,
                options::remove,
                options::swap,
                options::move,
                options::gate,
                options::rewrite,
                lines::insert,
                lines::remove,
                lines::swap,
                lines::move,
                lines::rewrite,
                lines::reword,
                () -> lines.addRoll(Roll.Source.DIRECT),
                () -> lines.addRoll(Roll.Source.FUNCTION),
                () -> lines.addRoll(Roll.Source.EXTERNAL));
    }

    /** With every word changed, any other edit could pass for a plain translation, and nobody could tell. */
    private List<Supplier<Optional<String>>> editsThatShowInCode() {
        return List.of(
                () -> scenes.insert(draft.author.sceneWithVariable()),
                scenes::renameKnot,
                scenes::extendEnding,
                options::swapWithVariable,
                options::gate,
                () -> lines.addRoll(Roll.Source.FUNCTION),
                () -> lines.addRoll(Roll.Source.EXTERNAL));
    }
}
