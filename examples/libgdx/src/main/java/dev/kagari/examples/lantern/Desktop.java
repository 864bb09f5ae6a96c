package dev.kagari.examples.lantern;

import static java.util.stream.Collectors.joining;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.libgdx.GdxSaves;
import java.nio.file.Paths;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The game in a window. */
@SuppressWarnings("NullAway.Init") // libGDX calls create first, once there is a GL context.
public final class Desktop extends LanternGame {
    private static final int TILE = 40;
    private static final int PANEL = 130;
    private static final int WIDTH = 20 * TILE;
    private static final int HEIGHT = 10 * TILE + PANEL;
    private static final int CARD_WIDTH = 240;
    private static final int CARD_HEIGHT = CARD_WIDTH * HEIGHT / WIDTH;
    private static final String KEYS =
            "Arrows walk.  Space and 1-3 talk.  R takes a turn back.  F1-F3 save.  Tab shows the saves, and 1-3 load one.";

    private final IdentityHashMap<Thumbnail, Texture> pictures = new IdentityHashMap<>();
    private ShapeRenderer shapes;
    private SpriteBatch batch;
    private BitmapFont font;

    private Desktop(Kagari.Builder builder) {
        super(builder);
    }

    /** Saves in the given folder, or else in the system's folder for user data. */
    public static void main(String[] arguments) {
        Kagari.Builder builder = Kagari.builder().game("lantern");
        var window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Lantern");
        window.setWindowedMode(WIDTH, HEIGHT);
        window.setResizable(false);
        window.setForegroundFPS(60);
        window.disableAudio(true);
        new Lwjgl3Application(
                new Desktop(arguments.length == 0 ? builder : builder.data(Paths.get(arguments[0]))), window);
    }

    @Override
    public void create() {
        super.create();
        shapes = new ShapeRenderer();
        batch = new SpriteBatch();
        font = new BitmapFont();
        // Drawn afresh, so that the picture shows this very turn and never the save screen.
        saves.game.takeThumbnails(() -> {
            drawWorld();
            return GdxSaves.screenshot(CARD_WIDTH, CARD_HEIGHT);
        });
    }

    @Override
    public void render() {
        drawWorld();
        if (page != null) {
            drawSaves(page);
        } else {
            forgetPictures();
        }
    }

    @Override
    public void dispose() {
        forgetPictures();
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }

    private void drawWorld() {
        World world = saves.world;
        ScreenUtils.clear(Color.valueOf("14161f"));
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        for (int y = 0; y < World.MAP.length; y++) {
            for (int x = 0; x < World.MAP[y].length(); x++) {
                char tile = World.MAP[y].charAt(x);
                shapes.setColor(Color.valueOf(
                        tile == '#' ? "4a4e63" : tile == '~' ? "27507a" : world.isLanternLit ? "5c5234" : "263329"));
                shapes.rect(x * TILE + 1f, HEIGHT - (y + 1) * TILE + 1f, TILE - 2, TILE - 2);
            }
        }
        world.entities.forEach(this::draw);
        shapes.end();
        batch.begin();
        World.Hero hero = world.hero;
        font.draw(
                batch,
                String.format(
                        "Health %s    Experience %s    Oil %s    Coins %s    %s",
                        hero.health,
                        hero.experience,
                        hero.bag.get(World.Item.OIL, 0),
                        hero.bag.get(World.Item.COIN, 0),
                        message),
                12,
                HEIGHT - 14);
        font.draw(batch, talk(saves.keeper.position()), 16, PANEL - 14, WIDTH - 32, Align.left, true);
        font.draw(batch, KEYS, 16, 22);
        batch.end();
    }

    private void draw(World.Entity entity) {
        float x = (entity.at.x + 0.5f) * TILE;
        float y = HEIGHT - (entity.at.y + 0.5f) * TILE;
        if (entity instanceof World.Chest) {
            shapes.setColor(Color.GOLDENROD);
            shapes.rect(x - 13, y - 10, 26, 20);
        } else if (entity instanceof World.Slime slime) {
            shapes.setColor(slime.prey == null ? Color.LIME : Color.SCARLET);
            shapes.arc(x, y - 10, 15, 0, 180);
        } else {
            shapes.setColor(entity instanceof World.Hero ? Color.SKY : Color.VIOLET);
            shapes.triangle(x - 12, y - 16, x + 12, y - 16, x, y + 8);
            shapes.circle(x, y + 8, 8);
        }
    }

    private static String talk(Position position) {
        if (position instanceof Position.Choice choice) {
            return IntStream.range(0, choice.options().size())
                    .mapToObj(i -> (i + 1) + ".  " + choice.options().get(i).text())
                    .collect(joining("\n"));
        }
        return position instanceof Position.Line line ? line.text() : "";
    }

    private void drawSaves(List<SlotEntry> entries) {
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(Color.valueOf("0b0c12"));
        shapes.rect(0, 30, WIDTH, CARD_HEIGHT + 90);
        shapes.end();
        batch.begin();
        for (int slot = 0; slot < SLOTS; slot++) {
            Slot wanted = Slot.manual(slot);
            drawCard(
                    slot,
                    entries.stream()
                            .filter(entry -> entry.slot().equals(wanted))
                            .findFirst()
                            .orElse(null));
        }
        batch.end();
    }

    private void drawCard(int slot, @Nullable SlotEntry entry) {
        int left = 20 + slot * (CARD_WIDTH + 20);
        String caption = entry == null ? "Empty" : "Cannot be read";
        if (entry instanceof SlotEntry.Saved saved) {
            SlotInfo info = saved.info();
            if (info.thumbnail() != null) {
                batch.draw(pictures.computeIfAbsent(info.thumbnail(), GdxSaves::texture), left, 105);
            }
            caption = String.format(
                    "%s\n%s experience, %s s played",
                    info.text().replaceFirst("^(?=.{33})(.{0,29}) .*", "$1..."),
                    info.fields().getOrDefault("experience", Value.of(0)).asInt(),
                    info.playTime().getSeconds());
        }
        font.draw(batch, (slot + 1) + ".  " + caption, left, 92);
    }

    private void forgetPictures() {
        pictures.values().forEach(Texture::dispose);
        pictures.clear();
    }
}
