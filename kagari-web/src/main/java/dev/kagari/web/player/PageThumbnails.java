package dev.kagari.web.player;

import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.view.Views;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Has the page paint each thumbnail. It sends bare pixels, so no file of the page's making gets into a save. */
final class PageThumbnails {
    static final PageCall<Subject> PAINT = new PageCall<>("paint", Subject.class);

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int PIXELS = Thumbnail.WIDTH * Thumbnail.HEIGHT;

    record Subject(Views.Moment step, Views.Scene scene) {}

    private record Shot(Views.Scene scene, Thumbnail picture) {}

    private final Page page;
    private final MediaFolder media;
    private @Nullable Shot last;

    PageThumbnails(Page page, MediaFolder media) {
        this.page = page;
        this.media = media;
    }

    Thumbnail take(StoryGame game) {
        Views.Scene scene = new Views(media).scene(game.screen(), game.position());
        try {
            String answer = page.ask(PAINT, new Subject(Views.moment(0, game.position(), null), scene), PATIENCE);
            last = new Shot(scene, decode(answer));
        } catch (IOException e) {
            // The save of a tab that has just closed can do with an earlier picture of the same scene.
            if (last == null || !last.scene().equals(scene)) {
                throw new UncheckedIOException(e);
            }
        }
        return last.picture();
    }

    private static Thumbnail decode(String base64) throws IOException {
        byte[] rgba = Base64.getDecoder().decode(base64);
        if (rgba.length != PIXELS * Integer.BYTES) {
            throw new IOException("the page could not paint it.");
        }
        ByteBuffer bytes = ByteBuffer.wrap(rgba);
        int[] pixels = new int[PIXELS];
        Arrays.setAll(pixels, i -> bytes.getInt(i * Integer.BYTES) >>> Byte.SIZE);
        return Thumbnail.ofPixels(Thumbnail.WIDTH, Thumbnail.HEIGHT, pixels);
    }
}
