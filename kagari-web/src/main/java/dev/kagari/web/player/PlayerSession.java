package dev.kagari.web.player;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.StorageException;
import dev.kagari.web.visit.Message;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageCall;
import dev.kagari.web.visit.TabSession;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One tab's saves and game. They are opened at its first command, once the page can answer for its stores. */
final class PlayerSession implements TabSession {
    /**
     * The answer to a page that has just connected.
     *
     * @param lastGame the newest save, if the player has yet to do anything here or it is another tab's
     * @param underWay whether the tab's game has left its first step
     * @param forks how many the player has yet to pick a side of
     * @param trouble why the saves cannot be read or written just now
     */
    record Greeting(
            GameController.Turn turn,
            @Nullable SaveCard lastGame,
            boolean underWay,
            int forks,
            @Nullable String trouble) {}

    private record Open(Kagari kagari, GameController controller, SavePages saves, ForkPage forks) {}

    private final PlayerServer house;
    private final String browser;
    private final Page page;
    private @Nullable Open open;

    PlayerSession(PlayerServer house, String browser, Page page) {
        this.house = house;
        this.browser = browser;
        this.page = page;
    }

    @Override
    public Object handle(Message message) throws IOException {
        PlayerCommand command = message.among(PlayerCommand.values());
        boolean wasOpen = open != null;
        Open now = opened();
        GameController controller = now.controller();
        Object reply = switch (command) {
            case HELLO -> greet(now, wasOpen, message.number() == 1);
            case NEXT -> controller.move(StoryGame::next);
            case SKIP -> controller.move(StoryGame::skip);
            case BACK -> controller.move(StoryGame::back);
            case REWIND -> controller.move(game -> game.rewind(message.number()));
            case CHOOSE -> controller.decide(game -> game.choose(message.number()));
            case ANSWER -> controller.decide(game -> game.answer(message.answer()));
            case NEW -> controller.restart();
            case LOAD -> controller.load(meant(message, now));
            case RECOVER -> controller.recover(meant(message, now));
            case CARRY -> controller.carry(meant(message, now));
            case BACKLOG -> controller.backlogBefore(message.number());
            case SAVE -> save(slotOf(message), now);
            case AUTOSAVE -> controller.autosave();
            case PAUSE -> controller.suspend();
            case SLOTS -> now.saves().list();
            case DELETE -> now.saves().delete(meant(message, now));
            case FORKS -> now.forks().list();
            case PICK -> pick(message, now);
            case EXPORT -> now.saves().export(meant(message, now));
            case IMPORT -> now.saves().importFile(message.text(), controller);
        };
        return command.reply().cast(reply);
    }

    /** The player is told what to do, and whoever runs the server hears the details. */
    @Override
    public String describe(Exception failure) {
        String told = failure instanceof IOException storage
                ? StorageException.forPlayer(storage)
                : failure instanceof StoryException story
                        ? story.forPlayer()
                        : failure instanceof WiringException
                                ? "The game is not set up rightly, and cannot start. Look for an update."
                                : null;
        if (told == null) {
            return String.valueOf(failure.getMessage());
        }
        house.serving().trouble().accept(String.valueOf(failure.getMessage()));
        return told;
    }

    /** As on quitting. What is bound for the browser stays queued until the page is back. */
    @Override
    public void pageLeft() {
        if (open != null) {
            open.controller().autosave();
        }
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            try {
                open.kagari().close();
            } catch (IOException e) {
                open.kagari().abandon();
                throw e;
            }
        }
    }

    private GameController.Done save(Slot slot, Open now) throws IOException {
        GameController.Done done = now.controller().save(slot);
        if (now.saves().hasNewlySetAside(slot)) {
            warn(new Warning(Warning.Kind.SET_ASIDE, ""));
        }
        return done;
    }

    /** The page goes on to load the winner by its card, which an autosave in between must not displace. */
    private static ForkPage.Forks pick(Message command, Open now) throws IOException {
        ForkPage.Forks left = now.forks().pick(command.number(), slotOf(command));
        now.saves().show();
        return left;
    }

    private static Slot slotOf(Message command) {
        return Slot.parse(command.text());
    }

    /** The number is 1 if the player clicked a card, and 0 for a key that means whatever the slot holds. */
    private static Slot meant(Message command, Open now) throws IOException {
        return command.number() == 0 ? slotOf(command) : now.saves().behind(slotOf(command));
    }

    private Open opened() throws IOException {
        if (open == null) {
            Kagari kagari = house.openSaves(browser, page, this::warn);
            try {
                open = new Open(
                        kagari, new GameController(kagari, house, page), new SavePages(kagari), new ForkPage(kagari));
            } catch (StoryException e) {
                kagari.abandon();
                throw e;
            }
        }
        return open;
    }

    /** A page that is back can take what had to wait for it. A store that is full must still offer its last game. */
    private Greeting greet(Open now, boolean isBack, boolean isNewTab) {
        SaveCard lastGame = null;
        String trouble = null;
        int forks = 0;
        try {
            SaveCard newest =
                    now.controller().isUntouched() || isNewTab ? now.saves().lastGame() : null;
            // A new tab takes up the game of the last that closed, which need not be the one that was played last.
            lastGame = newest == null
                            || now.controller().isUntouched()
                            || !newest.text().equals(now.controller().lastLine())
                    ? newest
                    : null;
            forks = now.kagari().forks().size();
            if (isBack) {
                now.kagari().flush();
            }
        } catch (IOException e) {
            trouble = describe(e);
        }
        return new Greeting(now.controller().turn(), lastGame, !now.controller().isUntouched(), forks, trouble);
    }

    private void warn(Warning warning) {
        switch (warning.kind()) {
            case SET_ASIDE, SAVE_ARRIVED, FORKED ->
                warning.forPlayer().ifPresent(words -> page.tell(PageCall.NOTICE, words));

            case NO_THUMBNAIL -> {
                // The save page shows that well enough.
            }
            default -> {
                // While the page is disconnected its stores fail as a matter of course.
                if (page.isConnected()) {
                    house.serving().trouble().accept(warning.message());
                    warning.forPlayer().ifPresent(words -> page.tell(PageCall.WARN, words));
                }
            }
        }
    }
}
