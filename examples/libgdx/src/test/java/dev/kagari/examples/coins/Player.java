package dev.kagari.examples.coins;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.backends.headless.mock.input.MockInput;
import dev.kagari.api.Kagari;
import dev.kagari.testkit.ManualClock;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Plays the game in libGDX's headless loop, which waits before each frame until it is given that frame's keys. */
final class Player extends ApplicationAdapter implements AutoCloseable {
    private record Frame(Set<Integer> keys, CompletableFuture<Void> done) {}

    private final BlockingQueue<Frame> frames = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final ManualClock clock = new ManualClock();
    private final CoinGame game;
    private Set<Integer> held = Set.of();
    private Set<Integer> heldBefore = Set.of();

    private Player(Kagari.Builder builder) throws IOException {
        game = new CoinGame(builder.clock(clock).scheduler(clock), clock::nanoTime);
    }

    /** Starts the game, and returns after a frame in which no time passes. */
    static Player launch(Kagari.Builder builder) throws IOException {
        var player = new Player(builder);
        var unthrottled = new HeadlessApplicationConfiguration();
        unthrottled.updatesPerSecond = 0;
        new HeadlessApplication(player, unthrottled);
        player.press();
        return player;
    }

    CoinGame game() {
        return game;
    }

    /** A frame that takes no time, and so has no step. */
    void press(Integer... keys) {
        var frame = new Frame(Set.of(keys), new CompletableFuture<>());
        frames.add(frame);
        frame.done().join();
    }

    void hold(int steps, Integer... keys) {
        for (int step = 0; step < steps; step++) {
            clock.advance(CoinGame.STEP);
            press(keys);
        }
    }

    void collectACoin() {
        Field field = game.field();
        for (int coins = field.coins(); field.coins() == coins; ) {
            hold(
                    1,
                    field.coin().x() > field.player().x() ? Keys.RIGHT : Keys.LEFT,
                    field.coin().y() > field.player().y() ? Keys.UP : Keys.DOWN);
        }
    }

    @Override
    public void close() {
        press(Keys.ESCAPE);
        // The loop may begin one more frame before it sees that it is to end.
        frames.add(new Frame(Set.of(), new CompletableFuture<>()));
        ended.join();
    }

    @Override
    public void create() {
        game.create();
    }

    @Override
    public void render() {
        Frame frame = nextFrame();
        heldBefore = held;
        held = frame.keys();
        Gdx.input = new MockInput() {
            @Override
            public boolean isKeyPressed(int key) {
                return held.contains(key);
            }

            @Override
            public boolean isKeyJustPressed(int key) {
                return held.contains(key) && !heldBefore.contains(key);
            }
        };
        run(game::render, frame.done());
    }

    @Override
    public void dispose() {
        run(game::dispose, ended);
    }

    private Frame nextFrame() {
        try {
            return frames.take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void run(Runnable action, CompletableFuture<Void> done) {
        try {
            action.run();
            done.complete(null);
        } catch (RuntimeException e) {
            done.completeExceptionally(e);
        }
    }
}
