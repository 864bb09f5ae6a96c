/**
 * The SPI of a story engine. It requires a {@link dev.kagari.api.story.StoryEngine} that reads a {@link
 * dev.kagari.api.story.Story}, which starts a {@link dev.kagari.api.story.Run}, which gives {@link
 * dev.kagari.api.story.Step}s. The other interfaces that extend those two are optional, and core finds them with {@code
 * instanceof}.
 *
 * <p>A name or an ID may be in another, after {@code ::}, {@code .} or {@code /}. Renaming the outer one renames it too.
 */
package dev.kagari.api.story;
