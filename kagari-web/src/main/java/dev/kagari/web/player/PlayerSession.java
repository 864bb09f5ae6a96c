package dev.kagari.web.player;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.web.visit.Message;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabSession;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One tab's saves and game. They are opened at its first command, once the page can answer for its stores. */
final class PlayerSession implements TabSession {
    /**
     * The answer to a page that has just connected.
     *
     * @param lastGame the newest autosave, if the player has yet to do anything here or it is another tab's
     * @param trouble why the saves cannot be read or written just now
     */
    record Greeting(
            GameController.Turn turn,
            SavePages.@Nullable Card lastGame,
            boolean isUnderWay,
            @Nullable String trouble) {}

    private record Open(Kagari kagari, GameController controller, SavePages saves) {}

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
    public Object handle(Message command) throws IOException {
        boolean wasOpen = open != null;
        Open now = opened();
        GameController controller = now.controller();
        return switch (command.name()) {
            case "hello" -> greet(now, wasOpen, command.number() == 1);
            case "next" -> controller.move(StoryGame::next);
            case "skip" -> controller.move(StoryGame::skip);
            case "back" -> controller.move(StoryGame::back);
            case "rewind" -> controller.move(game -> game.rewind(command.number()));
            case "choose" -> controller.decide(game -> game.choose(command.number()));
            case "answer" -> controller.decide(game -> game.answer(command.answer()));
            case "new" -> controller.restart();
            case "load" -> controller.load(meant(command, now));
            case "recover" -> controller.recover(meant(command, now));
            case "carry" -> controller.carry(meant(command, now));
            case "backlog" -> controller.backlogBefore(command.number());
            case "save" -> controller.save(slotOf(command));
            case "autosave" -> controller.autosave();
            case "pause" -> controller.suspend();
            case "slots" -> now.saves().list();
            case "delete" -> now.saves().delete(meant(command, now));
            case "export" -> now.saves().export(meant(command, now));
            case "import" -> now.saves().importFile(command.text());
            default -> throw command.unknown();
        };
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
                open = new Open(kagari, new GameController(kagari, house, page), new SavePages(kagari));
            } catch (StoryException e) {
                kagari.abandon();
                throw e;
            }
        }
        return open;
    }

    /** A page that is back can take what had to wait for it. A store that is full must still offer its last game. */
    private static Greeting greet(Open now, boolean isBack, boolean isNewTab) {
        SavePages.Card lastGame = null;
        String trouble = null;
        try {
            SavePages.Card newest =
                    now.controller().isUntouched() || isNewTab ? now.saves().lastGame() : null;
            // A new tab takes up the game of the last that closed, which need not be the one that was played last.
            lastGame = newest == null
                            || now.controller().isUntouched()
                            || !newest.text().equals(now.controller().lastLine())
                    ? newest
                    : null;
            if (isBack) {
                now.kagari().flush();
            }
        } catch (IOException e) {
            trouble = e.getMessage();
        }
        return new Greeting(now.controller().turn(), lastGame, !now.controller().isUntouched(), trouble);
    }

    private void warn(Warning warning) {
        // The save page shows that well enough.
        if (warning.kind() != Warning.Kind.NO_THUMBNAIL) {
            page.tell("warn", warning.message());
        }
    }
}
