package dev.kagari.api.tooling;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A wiring that has been found valid.
 *
 * @param game the game's name, from the builder or the wiring file
 * @param tree the wiring drawn as lines of text, without its secrets
 * @param isRemote whether a store is outside the data folder, so that the game must have a name
 */
public record WiringReport(@Nullable String game, boolean isRemote, boolean isSynced, List<String> tree) {}
