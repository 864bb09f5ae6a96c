package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import java.util.ArrayList;
import java.util.List;

/** Weighs an old landmark against a new one, clue by clue. docs/patches.md has the reasoning. */
final class LandmarkComparison {
    /** A likeness up to here is what two sentences of one pattern have, such as two questions that begin alike. */
    private static final double CHANCE = 0.45;

    /** A likeness from here on is a rewording. */
    private static final double REWORDED = 0.75;

    private static final double PROMPT = 1.5;
    /** What stands around a landmark may stay behind when it moves, so it only breaks ties. */
    private static final double SURROUNDINGS = 0.15;
    /** Authors add and cut more often than they replace, so a clue that one side lacks counts for less. */
    private static final double ONE_SIDED = 0.3;

    private final WordFrequencies frequencies;

    LandmarkComparison(WordFrequencies frequencies) {
        this.frequencies = frequencies;
    }

    MatchEvidence of(LandmarkFingerprint old, LandmarkFingerprint now) {
        return switch (old.kind()) {
            case MENU ->
                prompt(old.before(), now.before())
                        .times(PROMPT)
                        .plus(options(old.options(), now.options()))
                        .plus(logic(old.logic(), now.logic()));
            case CALL ->
                prompt(old.before(), now.before())
                        .plus(text(old.text(), now.text()))
                        .plus(logic(old.logic(), now.logic()))
                        .plus(texts(old.after(), now.after()).times(SURROUNDINGS));
            case LINE ->
                line(old.text(), now.text())
                        .plus(texts(old.after(), now.after()).times(SURROUNDINGS))
                        .plus(around(old, now));
            case OPTION, COUNTER, PLACE -> content(old, now).plus(around(old, now));
        };
    }

    /** The line just before may have been cut, or may have got others behind it. */
    MatchEvidence prompt(List<TextFingerprint> old, List<TextFingerprint> now) {
        if (old.isEmpty() || now.isEmpty()) {
            return oneSided(old, now);
        }
        double credit = old.size() > 1 ? 0.5 * credit(old.get(1), now.get(0)) : 0;
        for (int i = 0; i < now.size(); i++) {
            credit = Math.max(credit, credit(old.get(0), now.get(i)) * (i == 0 ? 1 : 0.9));
        }
        MatchEvidence nearest = MatchEvidence.of(credit, frequencies.information(old.get(0)));
        return nearest.plus(texts(old.subList(1, old.size()), now).times(old.size() > 1 ? SURROUNDINGS : 0));
    }

    MatchEvidence text(TextFingerprint old, TextFingerprint now) {
        return MatchEvidence.of(credit(old, now), Math.max(frequencies.information(old), frequencies.information(now)));
    }

    /** By the pair that agrees best. */
    MatchEvidence texts(List<TextFingerprint> old, List<TextFingerprint> now) {
        if (old.isEmpty() || now.isEmpty()) {
            return oneSided(old, now);
        }
        MatchEvidence best = text(old.get(0), now.get(0));
        for (int i = 0; i < old.size(); i++) {
            for (int j = 0; j < now.size(); j++) {
                MatchEvidence pair = MatchEvidence.of(
                        credit(old.get(i), now.get(j)) * (i == j ? 1 : 0.9), frequencies.information(old.get(i)));
                best = pair.agreed() > best.agreed() ? pair : best;
            }
        }
        return best;
    }

    MatchEvidence logic(List<String> old, List<String> now) {
        double all = information(old) + information(now);
        double shared = information(old.stream().filter(now::contains).collect(toImmutableList()));
        return all == 0 ? MatchEvidence.NONE : MatchEvidence.of(2 * shared / all, Math.min(1, all / 2));
    }

    /** However little it says, a line's text is most of what there is to know it by. */
    private MatchEvidence line(TextFingerprint old, TextFingerprint now) {
        double credit = credit(old, now);
        double information = frequencies.information(old);
        return new MatchEvidence(credit * Math.max(0.5, information), Math.max(0.5, information), credit * information);
    }

    private MatchEvidence content(LandmarkFingerprint old, LandmarkFingerprint now) {
        MatchEvidence id = old.stableId().isEmpty() || now.stableId().isEmpty()
                ? MatchEvidence.NONE
                : MatchEvidence.of(
                        old.stableId().equals(now.stableId()) ? 1 : 0,
                        frequencies.information(TextFingerprint.term(old.stableId())));
        return text(old.text(), now.text())
                .plus(texts(old.after(), now.after()))
                .plus(texts(old.readers(), now.readers()))
                .plus(logic(old.logic(), now.logic()))
                .plus(id.times(2));
    }

    private MatchEvidence around(LandmarkFingerprint old, LandmarkFingerprint now) {
        return prompt(old.before(), now.before()).times(SURROUNDINGS);
    }

    /** Each old option counts with the new one that agrees best. */
    private MatchEvidence options(List<LandmarkFingerprint> old, List<LandmarkFingerprint> now) {
        var left = new ArrayList<>(now);
        var unpaired = new ArrayList<LandmarkFingerprint>();
        MatchEvidence sum = MatchEvidence.NONE;
        for (LandmarkFingerprint option : old) {
            MatchEvidence best = MatchEvidence.NONE;
            int at = -1;
            for (int i = 0; i < left.size() && best.share() < 1; i++) {
                MatchEvidence pair = content(option, left.get(i));
                if (pair.share() > Math.max(best.share(), 0.1)) {
                    best = pair;
                    at = i;
                }
            }
            if (at < 0) {
                unpaired.add(option);
            } else {
                left.remove(at);
                sum = sum.plus(best);
            }
        }
        double lost = weight(unpaired);
        double gained = weight(left);
        return sum.plus(new MatchEvidence(0, 0.5 * Math.min(lost, gained) + ONE_SIDED * Math.max(lost, gained), 0));
    }

    private double weight(List<LandmarkFingerprint> options) {
        return options.stream()
                .mapToDouble(option -> content(option, option).total())
                .sum();
    }

    private MatchEvidence oneSided(List<TextFingerprint> old, List<TextFingerprint> now) {
        List<TextFingerprint> only = old.isEmpty() ? now : old;
        return only.isEmpty()
                ? MatchEvidence.NONE
                : MatchEvidence.of(0, ONE_SIDED * frequencies.information(only.get(0)));
    }

    private double credit(TextFingerprint old, TextFingerprint now) {
        if (old.equals(now) || frequencies.isStillWritten(old)) {
            return old.equals(now) ? 1 : 0;
        }
        double likeness = frequencies.likeness(old, now);
        return 0.9 * Math.max(0, Math.min(1, (likeness - CHANCE) / (REWORDED - CHANCE)));
    }

    private double information(List<String> terms) {
        return terms.stream().mapToDouble(frequencies::information).sum();
    }
}
