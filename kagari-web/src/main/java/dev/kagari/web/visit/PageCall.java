package dev.kagari.web.visit;

/** Something that the server tells or asks a page, and the type of what it sends along. */
public record PageCall<T>(String name, Class<T> type) {
    /** Trouble that stays on the page until it is dismissed. */
    public static final PageCall<String> WARN = new PageCall<>("warn", String.class);

    /** News that needs no action. */
    public static final PageCall<String> NOTICE = new PageCall<>("notice", String.class);
}
