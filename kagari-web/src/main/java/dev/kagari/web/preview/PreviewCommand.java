package dev.kagari.web.preview;

import dev.kagari.web.visit.PageCommand;

/** What the preview's page may ask. */
enum PreviewCommand implements PageCommand {
    HELLO(PreviewView.class),
    NEXT(PreviewView.class),
    CHOOSE(PreviewView.class),
    ANSWER(PreviewView.class),
    REWIND(PreviewView.class),
    JUMP(PreviewView.class),
    OUTLINE(PreviewSession.Outline.class),
    BOOKMARK(PreviewSession.Bookmark.class);

    private final Class<?> reply;

    PreviewCommand(Class<?> reply) {
        this.reply = reply;
    }

    @Override
    public Class<?> reply() {
        return reply;
    }
}
