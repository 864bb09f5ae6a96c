package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Roll;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The edits of lines and rolls. Each says what it did, or is empty if the story has no place for it. */
record LineEdits(Draft draft) {
    Optional<String> insert() {
        return draft.any(draft.bodies()).map(body -> {
            Line line = draft.author.line(Line.Role.NARRATION);
            draft.insert(body.parts(), line);
            draft.markEdited(body.scene());
            return "insert line: " + draft.describe(line);
        });
    }

    /** Cuts one line, or all the lines of a passage but its prompt. */
    Optional<String> remove() {
        return bodyWithLines(1).map(body -> {
            List<Part> lines = plainLines(body.parts());
            List<Part> cut = draft.author.chance(30) ? lines : List.of(draft.author.words.any(lines));
            body.parts().removeAll(cut);
            draft.markEdited(body.scene());
            return "remove line: " + cut.stream().map(draft::describe).collect(Collectors.joining(" "));
        });
    }

    Optional<String> swap() {
        return bodyWithLines(2).map(body -> {
            List<Part> lines = plainLines(body.parts());
            int first = body.parts().indexOf(lines.get(0));
            int second = body.parts().indexOf(lines.get(1));
            Collections.swap(body.parts(), first, second);
            for (Part line : lines.subList(0, 2)) {
                draft.displaced.add(line.id());
                // Something else lies between them, so each has moved past it.
                if (second > first + 1) {
                    draft.detached.add(line.id());
                }
            }
            draft.markEdited(body.scene());
            return "swap lines: %s and %s".formatted(draft.describe(lines.get(0)), draft.describe(lines.get(1)));
        });
    }

    /** Moves a line between scenes, and never into a branch, where following it would imply a decision. */
    Optional<String> move() {
        return draft.any(draft.uneditedScenes()
                        .filter(scene -> !plainLines(scene.body()).isEmpty()))
                .flatMap(from -> draft.any(draft.uneditedScenes()).map(to -> {
                    Part line = draft.author.words.any(plainLines(from.body()));
                    from.body().remove(line);
                    draft.insert(to.body(), line);
                    detach(line);
                    draft.markEdited(from);
                    draft.markEdited(to);
                    return "move line: " + draft.describe(line);
                }));
    }

    Optional<String> rewrite() {
        return draft.any(draft.uneditedScenes())
                .flatMap(scene -> draft.any(Plot.within(scene.body()).filter(Line.class::isInstance))
                        .map(line -> {
                            String was = draft.describe(line);
                            draft.plot.texts().put(line.id(), draft.author.words.line());
                            detach(line);
                            draft.markEdited(scene);
                            return "rewrite line: %s as %s".formatted(was, draft.describe(line));
                        }));
    }

    /** A proofreader's pass over lines, prompts and options alike. */
    Optional<String> reword() {
        int percent = draft.author.words.any(List.of(5, 15, 40));
        draft.plot
                .texts()
                .replaceAll((id, text) -> draft.author.chance(percent) ? draft.author.words.rewordLightly(text) : text);
        return Optional.of("reword: " + percent + "% of all texts, lightly");
    }

    Optional<String> translate() {
        draft.plot.texts().replaceAll((id, text) -> Words.translate(text));
        return Optional.of("translate: all texts");
    }

    /** Adds a roll, if possible just before one of its kind, whose result it might take. */
    Optional<String> addRoll(Roll.Source source) {
        Predicate<Part> alike = part -> part instanceof Roll roll && roll.source() == source;
        return draft.any(draft.uneditedScenes()
                        .filter(scene -> scene.body().stream().anyMatch(alike)))
                .or(() -> draft.any(draft.uneditedScenes()))
                .map(scene -> {
                    Roll roll = draft.author.roll(source);
                    int before = (int)
                            scene.body().stream().takeWhile(alike.negate()).count();
                    scene.body().add(before, roll);
                    draft.markEdited(scene);
                    return "add %s roll: %s".formatted(source.name().toLowerCase(Locale.ROOT), draft.describe(roll));
                });
    }

    private void detach(Part line) {
        draft.displaced.add(line.id());
        draft.detached.add(line.id());
    }

    private Optional<Draft.Body> bodyWithLines(int least) {
        return draft.any(draft.bodies().filter(body -> plainLines(body.parts()).size() >= least));
    }

    private static List<Part> plainLines(List<Part> parts) {
        return parts.stream()
                .filter(part -> part instanceof Line line && line.role() != Line.Role.PROMPT)
                .toList();
    }
}
