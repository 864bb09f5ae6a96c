package dev.kagari.examples.coins;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.kagari.api.Kagari;
import java.io.IOException;
import java.nio.file.Path;

/** The game in a window. */
@SuppressWarnings("NullAway.Init") // libGDX calls create first, once there is a GL context.
public final class Desktop extends CoinGame {
    private static final String KEYS = "Arrows move.  Hold R to rewind.  F1-F8 save, 1-8 load.  Esc quits.";

    private ShapeRenderer shapes;
    private SpriteBatch batch;
    private BitmapFont font;

    private Desktop(Kagari.Builder builder) throws IOException {
        super(builder, System::nanoTime);
    }

    /** Saves in the given folder, or else in the system's folder for user data. */
    public static void main(String[] arguments) throws IOException {
        Kagari.Builder builder = Kagari.builder().game("coins");
        var window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Coins");
        window.setWindowedMode(Field.WIDTH, Field.HEIGHT);
        window.setResizable(false);
        window.setForegroundFPS(60);
        window.disableAudio(true);
        new Lwjgl3Application(
                new Desktop(arguments.length == 0 ? builder : builder.data(Path.of(arguments[0]))), window);
    }

    @Override
    public void create() {
        super.create();
        shapes = new ShapeRenderer();
        batch = new SpriteBatch();
        font = new BitmapFont();
    }

    @Override
    public void render() {
        super.render();
        ScreenUtils.clear(0.08f, 0.1f, 0.16f, 1);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        draw(field().coin(), Color.GOLD);
        draw(field().player(), Color.SKY);
        shapes.end();
        batch.begin();
        String status = "Coins: %s   Time: %s s   %s".formatted(field().coins(), field().steps() / 60, message());
        font.draw(batch, status, 10, Field.HEIGHT - 10);
        font.draw(batch, KEYS, 10, 22);
        batch.end();
    }

    @Override
    public void dispose() {
        super.dispose();
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }

    private void draw(Field.Point at, Color color) {
        shapes.setColor(color);
        shapes.circle(at.x(), at.y(), Field.RADIUS);
    }
}
