package dev.kagari.web.visit;

/** Something that a page asks of the server. The page knows it by its name in lower case. */
public interface PageCommand {
    String name();

    /** The type of the reply, against which the page's code is checked. */
    Class<?> reply();
}
