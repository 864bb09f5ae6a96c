package dev.kagari.api;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A picture of the screen, of 320×180 unless the game says otherwise. Making one costs nothing; Kagari scales and encodes it off the game's thread. */
public final class Thumbnail {
    public static final int WIDTH = 320;
    public static final int HEIGHT = 180;

    /** In pixels, for either side. */
    public static final int LARGEST = 2048;

    private Supplier<byte[]> source;

    private Thumbnail(Supplier<byte[]> source) {
        this.source = source;
    }

    /**
     * Takes over a picture of any size, which is cropped about its centre to the thumbnail's shape.
     *
     * @param pixels rows from the top, as {@code 0xAARRGGBB} with the alpha ignored. Do not change them afterwards
     */
    public static Thumbnail ofPixels(int width, int height, int[] pixels) {
        return ofPixels(width, height, pixels, WIDTH, HEIGHT);
    }

    /** The same, scaled to a size of the game's choice. */
    public static Thumbnail ofPixels(int width, int height, int[] pixels, int scaledWidth, int scaledHeight) {
        if (!isAllowed(scaledWidth, scaledHeight)) {
            throw new IllegalArgumentException(String.format(
                    "A thumbnail cannot be %s by %s. Use 1 to %s for each.", scaledWidth, scaledHeight, LARGEST));
        }
        if (width < 1 || height < 1 || (long) width * height != pixels.length) {
            throw new IllegalArgumentException(String.format(
                    "%s pixels are not a picture of %s by %s. Give one for each.", pixels.length, width, height));
        }
        return new Thumbnail(() -> Png.encode(width, height, pixels, scaledWidth, scaledHeight));
    }

    /** Takes over a finished PNG file; empty if it is none, or is too large. */
    public static Optional<Thumbnail> ofPng(byte[] png) {
        return Png.isThumbnail(png) ? Optional.of(new Thumbnail(() -> png)) : Optional.empty();
    }

    /** The picture as a PNG file. */
    public synchronized byte[] png() {
        byte[] png = source.get();
        source = () -> png;
        return png.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Thumbnail same && Arrays.equals(png(), same.png());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(png());
    }

    static boolean isAllowed(int width, int height) {
        return Math.min(width, height) >= 1 && Math.max(width, height) <= LARGEST;
    }
}
