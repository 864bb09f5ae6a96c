package dev.kagari.core.player;

import dev.kagari.api.storage.Key;
import dev.kagari.core.util.Sha256;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where one player's saves of one game are in a store. */
public record PlayerKeys(Key prefix) {
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?");
    private static final Pattern STORED = Pattern.compile(".*\\.(save|twin|meta|steps)");
    private static final int HASH_DIGITS = 32;
    private static final int HINT_LENGTH = 24;

    public static PlayerKeys of(@Nullable String game, @Nullable String player) {
        return new PlayerKeys(ofGame(game).child(player == null ? "player" : "player-" + segment(player)));
    }

    /** The player that a key belongs to. */
    public static Optional<PlayerKeys> holding(Key key) {
        String[] segments = key.path().split("/", 3);
        return segments.length < 3
                ? Optional.empty()
                : Optional.of(new PlayerKeys(new Key(segments[0]).child(segments[1])));
    }

    /** Whether Kagari could have given a key its name, unlike a file that a player or a program has put among the saves. */
    public static boolean isStoredName(Key key) {
        return STORED.matcher(key.name()).matches();
    }

    /** What all the players of a game are under. */
    public static Key ofGame(@Nullable String game) {
        return new Key(game == null ? "game" : "game-" + segment(game));
    }

    /** A name that is safe on any file system, case-blind ones included, and that no other text shares. */
    public static String segment(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        String hint = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
        String hash = Sha256.of(text).substring(0, HASH_DIGITS);
        return (hint.isEmpty() ? "x" : hint.substring(0, Math.min(hint.length(), HINT_LENGTH))) + "_" + hash;
    }

    public Key manual() {
        return prefix.child("slots");
    }

    /** For the first branch on a backend, the second, and so on, counting from 1. */
    public Key automatic(int branch) {
        return prefix.child(branch == 1 ? "auto" : "auto-" + branch);
    }

    public Key history() {
        return prefix.child("history");
    }

    /** What a device notes of its own syncing, which is never sent or copied. */
    public Key synced() {
        return prefix.child("synced");
    }

    /** The settings that are never synced. */
    public Key device() {
        return prefix.child("device");
    }

    public Key meta() {
        return prefix.child("meta");
    }
}
