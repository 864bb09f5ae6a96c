package dev.kagari.api.state;

import dev.kagari.api.Value;
import org.jspecify.annotations.Nullable;

/**
 * A line or menu that a {@link SavedGame} has shown.
 *
 * @param token names this showing of it, in every launch
 * @param action the game's stable ID of the action that showed it
 * @param details whatever else the game wants back, such as the voice or the option taken
 * @param restorable false for an imported line that came without the game's state
 */
public record BacklogLine(
        String token, String action, @Nullable String speaker, String text, Value details, boolean restorable) {}
