package dev.kagari.core.match;

import dev.kagari.core.trace.LandmarkPrint;
import dev.kagari.core.trace.Print;
import java.util.ArrayList;
import java.util.List;

/** Weighs an old landmark against a new one, clue by clue. docs/patches.md has the reasoning. */
final class Clues {
    /** A likeness up to here is what two sentences of one pattern have, such as two questions that begin alike. */
    private static final double CHANCE = 0.45;

    /** A likeness from here on is a rewording. */
    private static final double REWORDED = 0.75;

    private static final double PROMPT = 1.5;
    /** What stands around a landmark may stay behind when it moves, so it only breaks ties. */
    private static final double SURROUNDINGS = 0.15;
    /** Authors add and cut more often than they replace, so a clue that one side lacks counts for less. */
    private static final double ONE_SIDED = 0.3;

    private final Rarity rarity;

    Clues(Rarity rarity) {
        this.rarity = rarity;
    }

    Agreement of(LandmarkPrint old, LandmarkPrint now) {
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
    Agreement prompt(List<Print> old, List<Print> now) {
        if (old.isEmpty() || now.isEmpty()) {
            return oneSided(old, now);
        }
        double credit = old.size() > 1 ? 0.5 * credit(old.get(1), now.get(0)) : 0;
        for (int i = 0; i < now.size(); i++) {
            credit = Math.max(credit, credit(old.get(0), now.get(i)) * (i == 0 ? 1 : 0.9));
        }
        Agreement nearest = Agreement.of(credit, rarity.information(old.get(0)));
        return nearest.plus(texts(old.subList(1, old.size()), now).times(old.size() > 1 ? SURROUNDINGS : 0));
    }

    Agreement text(Print old, Print now) {
        return Agreement.of(credit(old, now), Math.max(rarity.information(old), rarity.information(now)));
    }

    /** By the pair that agrees best. */
    Agreement texts(List<Print> old, List<Print> now) {
        if (old.isEmpty() || now.isEmpty()) {
            return oneSided(old, now);
        }
        Agreement best = text(old.get(0), now.get(0));
        for (int i = 0; i < old.size(); i++) {
            for (int j = 0; j < now.size(); j++) {
                Agreement pair = Agreement.of(
                        credit(old.get(i), now.get(j)) * (i == j ? 1 : 0.9), rarity.information(old.get(i)));
                best = pair.agreed() > best.agreed() ? pair : best;
            }
        }
        return best;
    }

    Agreement logic(List<String> old, List<String> now) {
        double all = information(old) + information(now);
        double shared = information(old.stream().filter(now::contains).toList());
        return all == 0 ? Agreement.NONE : Agreement.of(2 * shared / all, Math.min(1, all / 2));
    }

    /** However little it says, a line's text is most of what there is to know it by. */
    private Agreement line(Print old, Print now) {
        double credit = credit(old, now);
        double information = rarity.information(old);
        return new Agreement(credit * Math.max(0.5, information), Math.max(0.5, information), credit * information);
    }

    private Agreement content(LandmarkPrint old, LandmarkPrint now) {
        Agreement id = old.stableId().isEmpty() || now.stableId().isEmpty()
                ? Agreement.NONE
                : Agreement.of(
                        old.stableId().equals(now.stableId()) ? 1 : 0, rarity.information(Print.term(old.stableId())));
        return text(old.text(), now.text())
                .plus(texts(old.after(), now.after()))
                .plus(texts(old.readers(), now.readers()))
                .plus(logic(old.logic(), now.logic()))
                .plus(id.times(2));
    }

    private Agreement around(LandmarkPrint old, LandmarkPrint now) {
        return prompt(old.before(), now.before()).times(SURROUNDINGS);
    }

    /** Each old option counts with the new one that agrees best. */
    private Agreement options(List<LandmarkPrint> old, List<LandmarkPrint> now) {
        var left = new ArrayList<>(now);
        var unpaired = new ArrayList<LandmarkPrint>();
        Agreement sum = Agreement.NONE;
        for (LandmarkPrint option : old) {
            Agreement best = Agreement.NONE;
            int at = -1;
            for (int i = 0; i < left.size() && best.share() < 1; i++) {
                Agreement pair = content(option, left.get(i));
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
        return sum.plus(new Agreement(0, 0.5 * Math.min(lost, gained) + ONE_SIDED * Math.max(lost, gained), 0));
    }

    private double weight(List<LandmarkPrint> options) {
        return options.stream()
                .mapToDouble(option -> content(option, option).total())
                .sum();
    }

    private Agreement oneSided(List<Print> old, List<Print> now) {
        List<Print> only = old.isEmpty() ? now : old;
        return only.isEmpty() ? Agreement.NONE : Agreement.of(0, ONE_SIDED * rarity.information(only.get(0)));
    }

    private double credit(Print old, Print now) {
        if (old.equals(now) || rarity.isStillWritten(old)) {
            return old.equals(now) ? 1 : 0;
        }
        double likeness = rarity.likeness(old, now);
        return 0.9 * Math.max(0, Math.min(1, (likeness - CHANCE) / (REWORDED - CHANCE)));
    }

    private double information(List<String> terms) {
        return terms.stream().mapToDouble(rarity::information).sum();
    }
}
