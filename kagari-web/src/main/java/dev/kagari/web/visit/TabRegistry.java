package dev.kagari.web.visit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The games in play. One whose page has gone is kept for as long as there is room, with whatever it could not yet save,
 * and the same browser takes it up again when it reloads or opens a new tab. Thread-safe.
 */
public final class TabRegistry {
    public static final int MOST = 64;

    static final PageCall<Admission> WELCOME = new PageCall<>("welcome", Admission.class);

    record Admission(String visit, TabSessionFactory.Welcome welcome) {}

    private final TabSessionFactory sessions;
    private final Consumer<String> trouble;
    private final Set<TabWorker> present = new HashSet<>();
    /** The one that left last comes first. */
    private final Deque<TabWorker> away = new ArrayDeque<>();

    private boolean closed;

    public TabRegistry(TabSessionFactory sessions, Consumer<String> trouble) {
        this.sessions = sessions;
        this.trouble = trouble;
    }

    /** Ends every visit, and waits until each has saved or failed to. */
    public void close() {
        List<CompletableFuture<Void>> endings;
        synchronized (this) {
            closed = true;
            endings = Stream.concat(present.stream(), away.stream())
                    .map(visit -> visit.end(trouble))
                    .toList();
            present.clear();
            away.clear();
        }
        endings.forEach(CompletableFuture::join);
    }

    /** Gives a socket its visit, or turns it away. */
    Optional<TabWorker> admit(String browser, @Nullable String formerVisit, PageSocket socket) {
        PageSocket replaced = null;
        Optional<TabWorker> admitted;
        synchronized (this) {
            admitted =
                    closed ? Optional.empty() : returning(browser, formerVisit).or(() -> fresh(browser));
            if (admitted.isPresent()) {
                TabWorker visit = admitted.get();
                away.remove(visit);
                present.add(visit);
                replaced = visit.page.socket();
                // Before any write that was waiting can reach the page.
                socket.tell(WELCOME, new Admission(visit.id, sessions.welcome()));
                visit.page.use(socket);
            }
        }
        if (admitted.isEmpty()) {
            socket.reject("The server has no room for another game. Close one of its " + MOST + " tabs, and reload.");
        } else if (replaced != null) {
            replaced.reject("This game has moved to another tab.");
        }
        return admitted;
    }

    synchronized void leave(TabWorker visit, PageSocket socket) {
        if (socket.equals(visit.page.socket())) {
            visit.page.use(null);
            if (present.remove(visit)) {
                away.addFirst(visit);
                visit.pageLeft();
            }
        }
    }

    private Optional<TabWorker> returning(String browser, @Nullable String formerVisit) {
        Stream<TabWorker> sameTab =
                Stream.concat(present.stream(), away.stream()).filter(visit -> visit.id.equals(formerVisit));
        return Stream.concat(sameTab, away.stream())
                .filter(visit -> visit.browser.equals(browser))
                .findFirst();
    }

    private Optional<TabWorker> fresh(String browser) {
        if (present.size() >= MOST) {
            return Optional.empty();
        } else if (present.size() + away.size() >= MOST) {
            var unused = away.removeLast().end(trouble);
        }
        return Optional.of(new TabWorker(browser, sessions));
    }
}
