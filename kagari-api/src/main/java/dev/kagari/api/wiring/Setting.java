package dev.kagari.api.wiring;

import org.jspecify.annotations.Nullable;

/**
 * Something that a wiring may set for a provider. It is required unless it has a default.
 *
 * @param type {@code String}, {@code Integer} or {@code Boolean}
 * @param secret whether the value must never be shown
 */
public record Setting<T>(
        String name,
        String description,
        Class<T> type,
        @Nullable T byDefault,
        int least,
        int most,
        boolean secret) {
    public Setting {
        if (name.equals("type") || name.equals("codecs")) {
            throw new IllegalArgumentException("The key \"" + name + "\" is the wiring's own. Rename the setting.");
        }
    }

    public static Setting<String> text(String name, String description) {
        return new Setting<>(name, description, String.class, null, 0, 0, false);
    }

    /** Text that is never shown, such as a password. Keep it out of your own messages too. */
    public static Setting<String> secret(String name, String description) {
        return new Setting<>(name, description, String.class, null, 0, 0, true);
    }

    /** A whole number from {@code least} to {@code most}. */
    public static Setting<Integer> integer(String name, String description, int least, int most) {
        return new Setting<>(name, description, Integer.class, null, least, most, false);
    }

    /** True or false, and false by default. */
    public static Setting<Boolean> flag(String name, String description) {
        return new Setting<>(name, description, Boolean.class, false, 0, 0, false);
    }

    /** The same setting with a default. */
    public Setting<T> orElse(T value) {
        return new Setting<>(name, description, type, value, least, most, secret);
    }

    /**
     * Reads a value as it was written, or gives the default for null.
     *
     * @throws IllegalArgumentException with the remedy, but never the value
     */
    public T parse(@Nullable String written) {
        if (byDefault != null && written == null) {
            return byDefault;
        } else if (written == null || (written.isEmpty() && type == String.class && byDefault == null)) {
            throw new IllegalArgumentException(String.format(
                    "\"%s\" is %s. Set it: %s", name, written == null ? "missing" : "empty", description));
        } else if (type == Integer.class) {
            long number = written.matches("[+-]?[0-9]{1,18}") ? Long.parseLong(written) : Long.MIN_VALUE;
            if (number < least || number > most) {
                throw new IllegalArgumentException(
                        String.format("\"%s\" must be a whole number from %s to %s.", name, least, most));
            }
            return type.cast((int) number);
        } else if (type == Boolean.class) {
            if (!written.matches("(?i)true|false")) {
                throw new IllegalArgumentException("\"" + name + "\" must be true or false.");
            }
            return type.cast(Boolean.valueOf(written));
        }
        return type.cast(written);
    }
}
