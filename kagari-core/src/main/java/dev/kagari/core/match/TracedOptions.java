package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds an option that a save knows only from its trace, in order to carry a save without landmarks. The trace has its text, its
 * siblings, and the lines that the player read before and after it.
 */
final class TracedOptions {
    private static final double MARGIN = 0.05;

    private record Candidate(LandmarkFingerprint option, double score) {}

    /** @param id where the option stood, or the empty text */
    private record Traced(
            Stop.Menu menu,
            TextFingerprint text,
            String id,
            String stableId,
            List<TextFingerprint> leads,
            List<TextFingerprint> response) {}

    private final StoryIndex index;
    private final LandmarkComparison clues;
    private final UnaryOperator<String> rename;
    private final boolean isTranslated;
    private final Map<Traced, Optional<LandmarkFingerprint>> known = new HashMap<>();

    TracedOptions(StoryIndex index, UnaryOperator<String> rename, boolean isTranslated) {
        this.rename = rename;
        this.index = index;
        this.isTranslated = isTranslated;
        clues = new LandmarkComparison(index.frequencies());
    }

    Optional<LandmarkFingerprint> taken(Segment segment, Input.Selection taken, Segment following) {
        var menu = (Stop.Menu) segment.stop();
        TextFingerprint text = menu.options().get(taken.index());
        Response response = following.response().withoutRepeating(text);
        return known.computeIfAbsent(
                new Traced(
                        menu,
                        text,
                        taken.stable() ? "" : rename.apply(taken.id()),
                        taken.stable() ? taken.id() : "",
                        segment.leads(),
                        response.parts().subList(0, response.own())),
                this::find);
    }

    Optional<LandmarkFingerprint> offered(Segment segment, int option) {
        var menu = (Stop.Menu) segment.stop();
        return known.computeIfAbsent(
                new Traced(menu, menu.options().get(option), "", "", segment.leads(), List.of()), this::find);
    }

    private Optional<LandmarkFingerprint> find(Traced traced) {
        String place = traced.menu.place();
        if (isTranslated) {
            return index.find(traced.id)
                    .filter(option -> option.kind() == Landmark.Kind.OPTION
                            && menuOf(option).options().size()
                                    >= traced.menu.options().size());
        }
        var wanted = LandmarkFingerprint.option(traced.text, traced.response, List.of(), "");
        var seen = new HashSet<String>();
        List<Candidate> ranked = Stream.of(
                        index.find(traced.id).stream(),
                        index.in(place).stream().flatMap(menu -> menu.options().stream()),
                        index.sharingAClueWith(wanted))
                .flatMap(options -> options)
                .filter(option -> option.kind() == Landmark.Kind.OPTION && seen.add(option.id()))
                .map(option -> new Candidate(option, score(traced, option)))
                .filter(candidate -> candidate.score > 0)
                .sorted(Comparator.comparingDouble(Candidate::score).reversed())
                .collect(toImmutableList());
        return ranked.isEmpty() || (ranked.size() > 1 && ranked.get(1).score > ranked.get(0).score - MARGIN)
                ? Optional.empty()
                : Optional.of(ranked.get(0).option);
    }

    /** 0 unless both the option and its menu are the traced ones by some clue. */
    private double score(Traced traced, LandmarkFingerprint option) {
        boolean hasItsId = !traced.stableId.isEmpty() && traced.stableId.equals(option.stableId());
        boolean isUnmoved = option.id().equals(traced.id);
        MatchEvidence text = clues.text(traced.text, option.text());
        MatchEvidence response =
                traced.response.isEmpty() ? MatchEvidence.NONE : clues.texts(traced.response, option.after());
        // A label that is worked out in play has little in common with what it showed.
        double own = Math.max(
                hasItsId
                                || traced.text.equals(option.text())
                                || (isUnmoved && option.text().isBlank())
                        ? 1
                        : 0.8 * text.share(),
                1.2 * response.share());
        if (own < 0.5
                || !(hasItsId || traced.stableId.isEmpty() || option.stableId().isEmpty())) {
            return 0;
        }
        LandmarkFingerprint menu = menuOf(option);
        MatchEvidence prompt = traced.leads.isEmpty() || menu.before().isEmpty()
                ? MatchEvidence.NONE
                : clues.prompt(traced.leads, menu.before());
        List<TextFingerprint> labels =
                menu.options().stream().map(LandmarkFingerprint::text).collect(toImmutableList());
        MatchEvidence all = traced.menu.options().stream()
                .map(sibling -> clues.texts(List.of(sibling), labels))
                .reduce(prompt.times(1.5).plus(response), MatchEvidence::plus);
        boolean atHome = option.place().equals(traced.menu.place()) || isUnmoved;
        boolean isItsMenu = (all.strongest() >= 0.6 && (atHome || all.share() >= 0.5))
                || all.share() >= (atHome || !index.hasPlace(traced.menu.place()) ? 0.5 : 0.9)
                || (isUnmoved && option.text().isBlank());
        return isItsMenu
                ? own
                        + 0.2 * (text.share() + response.share())
                        + all.share()
                        + (atHome ? 0.1 : 0)
                        + (isUnmoved ? 0.1 : 0)
                : 0;
    }

    private LandmarkFingerprint menuOf(LandmarkFingerprint option) {
        return index.menuOf(option.id()).orElseThrow();
    }
}
