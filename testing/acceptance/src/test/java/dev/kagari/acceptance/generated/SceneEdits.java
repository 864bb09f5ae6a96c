package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Scene;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The edits of whole scenes and knots. Each says what it did, or is empty if the story has no place for it. */
record SceneEdits(Draft draft) {
    Optional<String> insert() {
        return insert(draft.author.scene());
    }

    Optional<String> insert(Scene scene) {
        Knot knot = draft.anyChapter();
        draft.insert(knot.body(), scene);
        draft.markEdited(scene);
        return Optional.of("insert scene: %s in %s".formatted(draft.describe(scene), draft.plot.name(knot.id())));
    }

    Optional<String> remove() {
        return draft.any(draft.uneditedScenes()).map(scene -> {
            draft.chapterOf(scene).body().remove(scene);
            return "remove scene: " + draft.describe(scene);
        });
    }

    Optional<String> swap() {
        List<Scene> scenes = draft.uneditedScenes().toList();
        return draft.any(IntStream.range(1, scenes.size()).boxed()).map(index -> {
            Scene first = scenes.get(draft.author.chance(70) ? index - 1 : draft.author.random.nextInt(index));
            Scene second = scenes.get(index);
            List<Part> firstBody = draft.chapterOf(first).body();
            List<Part> secondBody = draft.chapterOf(second).body();
            int secondIndex = secondBody.indexOf(second);
            firstBody.set(firstBody.indexOf(first), second);
            secondBody.set(secondIndex, first);
            markMoved(first);
            markMoved(second);
            return "swap scenes: %s and %s".formatted(draft.describe(first), draft.describe(second));
        });
    }

    Optional<String> move() {
        return draft.any(draft.uneditedScenes()).map(scene -> {
            draft.chapterOf(scene).body().remove(scene);
            Knot knot = draft.anyChapter();
            draft.insert(knot.body(), scene);
            markMoved(scene);
            return "move scene: %s to %s".formatted(draft.describe(scene), draft.plot.name(knot.id()));
        });
    }

    Optional<String> gate() {
        List<Part> scenes = draft.scenes();
        return draft.any(draft.uneditedScenes())
                .flatMap(scene -> draft.author
                        .gateFor(scenes.subList(0, scenes.indexOf(scene)))
                        .map(gate -> {
                            draft.plot.gates().put(scene.id(), gate);
                            draft.markEdited(scene);
                            Plot.within(scene.body()).forEach(part -> draft.displaced.add(part.id()));
                            return "gate scene: %s on %s"
                                    .formatted(draft.describe(scene), draft.plot.name(gate.subject()));
                        }));
    }

    Optional<String> renameKnot() {
        return draft.any(Stream.concat(draft.plot.knots().stream(), draft.plot.tunnels().stream()))
                .map(knot -> {
                    String name = draft.author.words.name();
                    return "rename knot: %s to %s".formatted(draft.plot.names().put(knot.id(), name), name);
                });
    }

    /** Adds an episode with a choice in it, in the last knot or in a new one. */
    Optional<String> extendEnding() {
        Author author = draft.author;
        List<Knot> knots = draft.plot.knots();
        Knot knot = author.chance(50) ? knots.get(knots.size() - 1) : author.addKnot(Knot.Kind.KNOT);
        Scene scene = author.sceneWithVariable();
        scene.body().addAll(author.takeReadouts());
        knot.body().addAll(List.of(scene, author.ending()));
        return Optional.of("extend ending: " + draft.describe(scene));
    }

    private void markMoved(Scene scene) {
        draft.markEdited(scene);
        List<Integer> ids = Plot.within(scene.body()).map(Part::id).toList();
        draft.displaced.addAll(ids);
        if (Plot.within(scene.body()).noneMatch(part -> part instanceof Menu || part instanceof Call)) {
            draft.detached.addAll(ids);
        }
    }
}
