package dev.kagari.acceptance.generated;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The truth about a save.
 *
 * @param steps every step so far, the saved one last
 * @param moves the option taken at each earlier step, which is 0 at a line
 * @param rolls the results that the real game has had, by the identity of the roll
 */
record Save(List<Moment> steps, List<Integer> moves, Map<Integer, Long> rolls) {
    static Save of(Playthrough play, int step, Game game) {
        var rolls = new HashMap<Integer, Long>();
        Moment moment = play.steps().get(step);
        moment.rolls().forEach(roll -> rolls.put(roll.part(), game.variable(moment.flow.plot.name(roll.part()))));
        return new Save(play.steps().subList(0, step + 1), play.moves().subList(0, step), rolls);
    }

    Moment moment() {
        return steps.get(steps.size() - 1);
    }

    /** One step a line, with the option taken at each menu. */
    String transcript() {
        var text = new StringBuilder();
        for (int i = 0; i < moves.size(); i++) {
            text.append(steps.get(i))
                    .append(steps.get(i).isMenu() ? " -> choose " + moves.get(i) : "")
                    .append('\n');
        }
        return text + "saved at " + moment() + "\n";
    }
}
