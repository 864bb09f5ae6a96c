package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Echo;
import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Scene;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A story that is being patched. Each scene takes at most one edit besides a light rewording, so that a careful reader
 * of both versions can still tell what is what.
 */
final class Draft {
    /** A list of parts that an edit may change, and the outermost scene around it. */
    record Body(Scene scene, List<Part> parts) {}

    final Author author;
    final Plot plot;
    final Set<Integer> displaced = new HashSet<>();
    final Set<Integer> detached = new HashSet<>();

    private final Set<Integer> edited = new HashSet<>();
    private final List<Knot> chapters;
    private final Knot epilogue;

    Draft(Author author) {
        this.author = author;
        plot = author.plot;
        chapters = List.copyOf(plot.knots().subList(0, plot.knots().size() - 1));
        epilogue = plot.knots().get(chapters.size());
    }

    <T> Optional<T> any(Stream<T> candidates) {
        List<T> all = candidates.toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(author.words.any(all));
    }

    Knot anyChapter() {
        return author.words.any(chapters);
    }

    Knot chapterOf(Scene scene) {
        return chapters.stream()
                .filter(knot -> knot.body().contains(scene))
                .findFirst()
                .orElseThrow();
    }

    /** The scenes before the epilogue, in order. */
    List<Part> scenes() {
        return chapters.stream().flatMap(knot -> knot.body().stream()).toList();
    }

    Stream<Scene> uneditedScenes() {
        return scenes().stream().map(Scene.class::cast).filter(scene -> !edited.contains(scene.id()));
    }

    /** The lists in unedited scenes that can take a line. */
    Stream<Body> bodies() {
        return uneditedScenes()
                .flatMap(scene -> Plot.within(List.of(scene))
                        .filter(part -> !(part instanceof Loop)
                                && !(part instanceof Menu menu && menu.kind() == Menu.Kind.PAUSE))
                        .flatMap(Plot::bodies)
                        .map(parts -> new Body(scene, parts)));
    }

    void markEdited(Scene scene) {
        edited.add(scene.id());
    }

    void insert(List<Part> parts, Part part) {
        int first = !parts.isEmpty() && parts.get(0) instanceof Echo ? 1 : 0;
        parts.add(first + author.random.nextInt(parts.size() - first + 1), part);
    }

    /** Adds the readouts of new decisions, and drops those of decisions that are gone. */
    void updateReadouts() {
        List<Part> readouts = ((Scene) epilogue.body().get(0)).body();
        author.takeReadouts().forEach(line -> insert(readouts, line));
        Set<Integer> present = plot.identities();
        readouts.removeIf(line -> !present.contains(plot.gates().get(line.id()).subject()));
        plot.gates()
                .entrySet()
                .removeIf(gate -> !present.contains(gate.getValue().subject()));
    }

    /** Names a part for a report. */
    String describe(Part part) {
        return Plot.within(List.of(part))
                .filter(Line.class::isInstance)
                .map(line -> '"' + plot.text(line.id()) + '"')
                .findFirst()
                .orElseGet(() -> plot.name(part.id()));
    }
}
