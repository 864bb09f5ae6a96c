package dev.kagari.web.visit;

import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One tab's stay, which outlasts its sockets. It has a thread of its own, since a command may wait for the page. */
final class TabWorker {
    private static final int MOST_QUEUED_COMMANDS = 32;

    final String id = UUID.randomUUID().toString();
    final String browser;
    final Page page = new Page();

    private final ExecutorService turn = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            TabWorker::thread,
            new ThreadPoolExecutor.DiscardPolicy());
    private final Semaphore queueRoom = new Semaphore(MOST_QUEUED_COMMANDS);
    private final Semaphore textRoom = new Semaphore(2 * Page.MOST_CHARACTERS);
    private final TabSession session;

    TabWorker(String browser, TabSessionFactory sessions) {
        this.browser = browser;
        session = sessions.newSession(browser, page, turn);
    }

    /** Returns false if too much is waiting already. */
    boolean submit(Message command, PageSocket from) {
        if (!queueRoom.tryAcquire()) {
            return false;
        } else if (!textRoom.tryAcquire(command.text().length())) {
            queueRoom.release();
            return false;
        }
        turn.execute(() -> {
            PageSocket.Reply reply = handle(command);
            queueRoom.release();
            textRoom.release(command.text().length());
            from.send(reply);
        });
        return true;
    }

    void pageLeft() {
        turn.execute(session::pageLeft);
    }

    /** Closes the session once the waiting commands are done. Call it once. */
    CompletableFuture<Void> end(Consumer<String> trouble) {
        CompletableFuture<Void> ended = CompletableFuture.runAsync(
                () -> {
                    try {
                        session.close();
                    } catch (IOException e) {
                        trouble.accept("A game has ended with its last steps unsaved. " + e.getMessage());
                    }
                },
                turn);
        turn.shutdown();
        return ended;
    }

    private PageSocket.Reply handle(Message command) {
        try {
            return new PageSocket.Reply(command.id(), session.handle(command), null);
        } catch (IOException | StoryException | WiringException | IllegalArgumentException | IllegalStateException e) {
            return new PageSocket.Reply(command.id(), null, session.describe(e));
        } catch (RuntimeException e) {
            return new PageSocket.Reply(command.id(), null, "This is a fault in Kagari: " + e);
        }
    }

    private static Thread thread(Runnable work) {
        var thread = new Thread(work, "kagari-visit");
        thread.setDaemon(true);
        return thread;
    }
}
