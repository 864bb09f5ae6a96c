package dev.kagari.web.preview;

import dev.kagari.api.StoryException;
import dev.kagari.api.preview.Preview;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Story;
import dev.kagari.web.view.Views;
import dev.kagari.web.visit.Message;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabSession;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One tab's preview, which it keeps up to date with the story's files. */
final class PreviewSession implements TabSession {
    private static final Duration SEARCH_TIME = Duration.ofSeconds(10);

    record Outline(String version, List<Entry> sites) {}

    record Entry(String kind, String place, @Nullable String speaker, String text) {}

    private final PreviewServer server;
    private final Page page;
    private final Runnable onChange;
    private final AtomicBoolean lookIsDue = new AtomicBoolean();
    private StoryWatcher.Draft draft;
    private Views shown;
    private @Nullable Preview preview;

    PreviewSession(PreviewServer server, Page page, Executor turn) {
        this.server = server;
        this.page = page;
        draft = server.drafts().current();
        shown = new Views(server.media());
        onChange = () -> {
            if (lookIsDue.compareAndSet(false, true)) {
                turn.execute(this::showWhatIsNew);
            }
        };
        server.drafts().listen(onChange);
    }

    @Override
    public Object handle(Message command) {
        if (preview == null) {
            draft = server.drafts().current();
            preview = server.studio()
                    .preview(draft.story(), server.serving().start().apply(draft.story()));
        }
        switch (command.name()) {
            case "outline" -> {
                return outline(preview.story());
            }
            case "hello" -> catchUp(preview);
            case "next" -> preview.next();
            case "choose" -> preview.choose(command.number());
            case "answer" -> preview.answer(command.answer());
            case "rewind" -> preview.rewind(command.number());
            case "jump" -> jump(preview, command);
            default -> throw command.unknown();
        }
        return view(preview);
    }

    @Override
    public void close() {
        server.drafts().stopListening(onChange);
    }

    private void showWhatIsNew() {
        lookIsDue.set(false);
        if (preview == null && !draft.equals(server.drafts().current())) {
            // The story could not start, and now may.
            draft = server.drafts().current();
            page.tell("retry", "");
        } else if (preview != null && page.isConnected()) {
            try {
                if (catchUp(preview) || shown.isOutOfDate()) {
                    page.tell("show", view(preview));
                }
            } catch (StoryException e) {
                page.tell("warn", e.getMessage());
            }
        }
    }

    /** Returns whether the files had changed. */
    private boolean catchUp(Preview open) {
        StoryWatcher.Draft before = draft;
        draft = server.drafts().current();
        if (!draft.story().equals(before.story())) {
            open.update(draft.story());
        }
        return !draft.equals(before);
    }

    private PreviewView view(Preview open) {
        shown = new Views(server.media());
        return PreviewView.of(open, shown, draft.error());
    }

    private static void jump(Preview open, Message command) {
        if (!command.text().equals(open.story().hash())) {
            throw new IllegalStateException("The story has just changed. Pick the step again.");
        } else if (!open.jumpTo(command.number(), SEARCH_TIME)) {
            throw new IllegalStateException(
                    "No path to that step was found in %s seconds. It may need another entry or other arguments, or nothing may lead there."
                            .formatted(SEARCH_TIME.toSeconds()));
        }
    }

    private static Outline outline(Story story) {
        return new Outline(
                story.hash(),
                (story instanceof OutlinedStory outlined ? outlined.sites() : List.<Site>of())
                        .stream()
                                .map(site -> new Entry(
                                        site.kind().name().toLowerCase(Locale.ROOT),
                                        site.place(),
                                        site.speaker(),
                                        site.text()))
                                .toList());
    }
}
