package dev.kagari.acceptance.generated;

import dev.kagari.api.Position;
import dev.kagari.api.Recovery;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Random;

/** Recovers a save as a player would, and checks that each answer in the game is one that the player gave. */
record RecoveryJudge(Patch patch, Save save) {
    private static final int MOST_STOPS = 12;

    Optional<String> fault(StoryGame game, Slot slot) throws IOException {
        var random = new Random(save.moves().hashCode());
        var given = new ArrayList<>(save.moment().selections());
        Recovery recovery = game.recover(slot);
        for (int stops = 0; stops < MOST_STOPS && !(recovery instanceof Recovery.Failed); stops++) {
            var backlog = new Backlog(patch, game.backlog());
            if (recovery instanceof Recovery.Arrived arrived && arrived.loaded().carried()) {
                return stops == 0 ? backlog.strayOrLostReply(save) : Optional.empty();
            }
            Optional<String> fault = backlog.unaskedAnswer(given);
            if (fault.isPresent()) {
                return Optional.of("after %s answers of the player's own, %s".formatted(stops, fault.get()));
            }
            Moment menu = backlog.follow().orElseThrow();
            if (recovery instanceof Recovery.Arrived || !menu.isMenu()) {
                break;
            }
            while (game.position() instanceof Position.Line) {
                game.next();
            }
            int option = random.nextInt(menu.offered().size());
            given.add(new Selection(menu.place(), menu.offered().get(option).id(), menu.isPause()));
            game.choose(option);
            recovery = game.resume();
        }
        return Optional.empty();
    }
}
