package dev.kagari.torture.fuzz;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Story;
import dev.kagari.engines.script.ScriptEngine;
import java.io.IOException;

/** A script is refused with its place and a reason, or else it plays, saves and loads. */
public final class ScriptTarget {
    private static final Sandbox SANDBOX = new Sandbox();

    private ScriptTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Story story;
        try {
            story = new ScriptEngine().read(SANDBOX.fileOf("main.kagari", input));
        } catch (StoryException e) {
            Invariants.require(e.toString().contains("main.kagari"), "A refusal names the file", e);
            Invariants.requirePlainWords(e.getMessage(), input);
            return;
        }
        ((OutlinedStory) story).outline();
        try (Kagari kagari = SANDBOX.openEmpty()) {
            StoryGame game;
            try {
                game = kagari.start(story, Start.seeded(1));
            } catch (StoryException e) {
                Invariants.requirePlainWords(e.getMessage(), input);
                return;
            }
            Invariants.playOn(game, 12);
            Invariants.requireSavesAndLoads(game);
        }
    }
}
