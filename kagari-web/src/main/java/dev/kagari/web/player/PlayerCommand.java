package dev.kagari.web.player;

import dev.kagari.web.visit.PageCommand;

/** What the player's page may ask. */
enum PlayerCommand implements PageCommand {
    HELLO(PlayerSession.Greeting.class),
    NEXT(GameController.Turn.class),
    SKIP(GameController.Turn.class),
    BACK(GameController.Turn.class),
    REWIND(GameController.Turn.class),
    CHOOSE(GameController.Turn.class),
    ANSWER(GameController.Turn.class),
    NEW(GameController.Turn.class),
    LOAD(GameController.Turn.class),
    RECOVER(GameController.Turn.class),
    CARRY(GameController.Turn.class),
    BACKLOG(GameController.Backlog.class),
    SAVE(GameController.Done.class),
    AUTOSAVE(GameController.Done.class),
    PAUSE(GameController.Done.class),
    SLOTS(SavePages.Listing.class),
    DELETE(SavePages.Listing.class),
    FORKS(ForkPage.Forks.class),
    PICK(ForkPage.Forks.class),
    EXPORT(SavePages.Exported.class),
    IMPORT(SavePages.Imported.class);

    private final Class<?> reply;

    PlayerCommand(Class<?> reply) {
        this.reply = reply;
    }

    @Override
    public Class<?> reply() {
        return reply;
    }
}
