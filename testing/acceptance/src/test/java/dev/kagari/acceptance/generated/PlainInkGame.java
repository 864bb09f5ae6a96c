package dev.kagari.acceptance.generated;

import java.util.List;

/** A game on blade-ink alone, with ink's own saves: the baseline. */
final class PlainInkGame implements Game {
    private final com.bladecoder.ink.runtime.Story story;
    private String line = "";

    private PlainInkGame(String json, ExternalResults results) throws Exception {
        story = new com.bladecoder.ink.runtime.Story(json);
        story.bindExternalFunction(InkWriter.EXTERNAL, arguments -> results.next(), false);
    }

    static PlainInkGame start(String json) throws Exception {
        var game = new PlainInkGame(json, ExternalResults.beforePatch());
        game.runToStep();
        return game;
    }

    static PlainInkGame load(String json, String save, boolean atLine) throws Exception {
        var game = new PlainInkGame(json, ExternalResults.afterPatch());
        game.story.getState().loadJson(save);
        game.line = atLine ? game.story.getCurrentText().trim() : "";
        game.runToStep();
        return game;
    }

    String save() throws Exception {
        return story.getState().toJson();
    }

    @Override
    public Shown shown() {
        if (!line.isEmpty()) {
            return new Shown(Shown.Kind.LINE, List.of(line));
        }
        // blade-ink loads a fallback as a blank option. That happens with no patch too, so it is not held against ink.
        List<String> options = story.getCurrentChoices().stream()
                .map(choice -> choice.getText())
                .filter(text -> !text.isEmpty())
                .toList();
        return new Shown(options.isEmpty() ? Shown.Kind.END : Shown.Kind.MENU, options);
    }

    @Override
    public void advance(int option) {
        try {
            if (line.isEmpty()) {
                story.chooseChoiceIndex(option);
            }
            line = "";
            runToStep();
        } catch (Exception e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    @Override
    public long variable(String name) {
        return ((Number) story.getVariablesState().get(name)).longValue();
    }

    private void runToStep() throws Exception {
        while (line.isEmpty() && story.canContinue()) {
            line = story.Continue().trim();
        }
    }
}
