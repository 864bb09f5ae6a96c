package dev.kagari.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.kagari.api.Kagari;
import dev.kagari.api.StoryException;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.story.Story;
import dev.kagari.jackson.ValueMapper;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;

/** Joins a libGDX game to Kagari. Call the methods that touch the screen on the render thread. */
public final class GdxSaves {
    private GdxSaves() {}

    /** A mapper that knows libGDX's collections and its random numbers. Its maths types need no help. */
    public static ValueMapper.Builder mapper() {
        ValueMapper.Builder mapper = ValueMapper.builder()
                .adapter(
                        RandomXS128.class,
                        long[].class,
                        random -> new long[] {random.getState(0), random.getState(1)},
                        state -> new RandomXS128(state[0], state[1]))
                .refuse(Disposable.class, "Make the field transient, and keep the asset's name beside it.")
                .refuse(FileHandle.class, "Keep its path, since a save must not choose which file the game opens.");
        GdxContainers.ALL.forEach(mapper::container);
        return mapper;
    }

    /** Of a local, external or absolute file, for a builder's {@code data} and {@code takeOver}. */
    public static Path path(FileHandle file) {
        return file.file().toPath().toAbsolutePath();
    }

    /** Reads a story from any kind of file, such as an asset inside the game's jar. */
    public static Story readStory(Kagari kagari, FileHandle file) {
        try {
            return kagari.readStory(file.name(), file.read());
        } catch (GdxRuntimeException e) {
            throw new StoryException(StoryException.Kind.INVALID, e.getMessage() + ". Check the story's path.", e);
        }
    }

    /** What has been drawn in this frame, as a thumbnail of this size. It is scaled and encoded on another thread. */
    public static Thumbnail screenshot(int width, int height) {
        Pixmap screen = Pixmap.createFromFrameBuffer(
                0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
        try {
            int across = screen.getWidth();
            int[] pixels = new int[across * screen.getHeight()];
            IntBuffer rows =
                    screen.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
            // OpenGL's rows begin at the bottom, and its pixels end in the alpha.
            for (int row = screen.getHeight() - 1; row >= 0; row--) {
                rows.get(pixels, row * across, across);
            }
            Arrays.setAll(pixels, i -> pixels[i] >>> Byte.SIZE);
            return Thumbnail.ofPixels(across, screen.getHeight(), pixels, width, height);
        } finally {
            screen.dispose();
        }
    }

    /** For a save screen to draw, and to dispose of. */
    public static Texture texture(Thumbnail thumbnail) {
        byte[] png = thumbnail.png();
        var pixmap = new Pixmap(png, 0, png.length);
        try {
            return new Texture(pixmap);
        } finally {
            pixmap.dispose();
        }
    }

    /**
     * Has the application {@linkplain Kagari#pause store all} when it is paused, and close Kagari when it ends.
     *
     * @param commit runs first each time, to commit what the game has not
     */
    public static void saveOnPause(Kagari kagari, Runnable commit, Consumer<IOException> onFailure) {
        Gdx.app.addLifecycleListener(new LifecycleListener() {
            @Override
            public void pause() {
                commitAnd(kagari::pause);
            }

            @Override
            public void resume() {}

            @Override
            public void dispose() {
                commitAnd(kagari);
            }

            private void commitAnd(Closeable storing) {
                try {
                    commit.run();
                    storing.close();
                } catch (IOException e) {
                    onFailure.accept(e);
                }
            }
        });
    }
}
