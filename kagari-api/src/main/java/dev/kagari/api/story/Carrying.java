package dev.kagari.api.story;

import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a save knows besides its snapshot, for {@link Story#carry}.
 *
 * @param rename gives today's name for a place or a variable
 * @param lead the last line before the saved choice, or the empty text
 * @param taken the text of each option that the game has taken, by its ID
 * @param isWhole false if the game was carried before, so that it took other options as well
 */
public record Carrying(UnaryOperator<String> rename, String lead, Map<String, String> taken, boolean isWhole) {}
