package dev.kagari.web.preview;

import dev.kagari.api.StoryException;
import dev.kagari.api.preview.Preview;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Story;
import dev.kagari.web.view.Views;
import dev.kagari.web.visit.Message;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageCall;
import dev.kagari.web.visit.TabSession;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One tab's preview, which it keeps up to date with the story's files. */
final class PreviewSession implements TabSession {
    private static final Duration SEARCH_TIME = Duration.ofSeconds(10);

    static final PageCall<PreviewView> SHOW = new PageCall<>("show", PreviewView.class);
    static final PageCall<String> RETRY = new PageCall<>("retry", String.class);

    record Bookmark(String base64) {}

    /** {@code entries} are the places at which a game may start. */
    record Outline(String version, List<Entry> sites, List<String> entries) {}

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
    public Object handle(Message message) {
        PreviewCommand command = message.among(PreviewCommand.values());
        Preview open = preview != null ? preview : begin(command == PreviewCommand.HELLO ? message.text() : "");
        switch (command) {
            case HELLO -> catchUp(open);
            case NEXT -> open.next();
            case CHOOSE -> open.choose(message.number());
            case ANSWER -> open.answer(message.answer());
            case REWIND -> open.rewind(message.number());
            case JUMP -> jump(open, message);
            case OUTLINE, BOOKMARK -> {
                // These move nothing.
            }
        }
        return command.reply()
                .cast(
                        switch (command) {
                            case OUTLINE -> outline(open.story());
                            case BOOKMARK -> new Bookmark(Base64.getEncoder().encodeToString(open.bookmark()));
                            default -> view(open);
                        });
    }

    @Override
    public void close() {
        server.drafts().stopListening(onChange);
    }

    /** {@code bookmark} is what the page has kept from an earlier run of the server, or empty. */
    private Preview begin(String bookmark) {
        draft = server.drafts().current();
        Story story = draft.story();
        if (story == null) {
            throw new IllegalStateException(draft.error());
        }
        Preview begun = server.studio().preview(story, server.serving().start().apply(story));
        begun.returnTo(Base64.getMimeDecoder().decode(bookmark));
        preview = begun;
        return begun;
    }

    private void showWhatIsNew() {
        lookIsDue.set(false);
        if (preview == null && !draft.equals(server.drafts().current())) {
            // The story could not start, and now may.
            draft = server.drafts().current();
            page.tell(RETRY, "");
        } else if (preview != null && page.isConnected()) {
            try {
                if (catchUp(preview) || shown.isOutOfDate()) {
                    page.tell(SHOW, view(preview));
                }
            } catch (StoryException e) {
                page.tell(PageCall.WARN, e.getMessage());
            }
        }
    }

    /** Returns whether the files had changed. */
    private boolean catchUp(Preview open) {
        StoryWatcher.Draft before = draft;
        draft = server.drafts().current();
        Story story = draft.story();
        if (story != null
                && !(story.equals(before.story()) && draft.migrations().equals(before.migrations()))) {
            open.update(story, draft.migrations());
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
        if (!(story instanceof OutlinedStory outlined)) {
            return new Outline(story.hash(), List.of(), List.of());
        }
        return new Outline(
                story.hash(),
                outlined.sites().stream()
                        .map(site -> new Entry(
                                site.kind().name().toLowerCase(Locale.ROOT),
                                site.place(),
                                site.speaker(),
                                site.written()))
                        .toList(),
                List.copyOf(outlined.outline().entries().keySet()));
    }
}
