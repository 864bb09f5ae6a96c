package org.example.firstgame;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.nio.file.Path;

/** The README's example. Run it from the folder that holds {@code examples}. */
public final class FirstGame {
    private FirstGame() {}

    public static void main(String[] arguments) throws IOException {
        try (Kagari kagari = Kagari.open("first-game")) {
            StoryGame game = kagari.start(kagari.readStory(Path.of("examples/ferry/ferry.ink.json")));
            while (game.position() instanceof Position.Line line) {
                System.out.println(line.text());
                game.next();
            }
            game.choose(0);
            game.save(Slot.quick());
            game.load(Slot.quick());
        }
    }
}
