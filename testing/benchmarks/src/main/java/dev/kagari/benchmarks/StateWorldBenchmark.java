package dev.kagari.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.utils.Json;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.jackson.ValueMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A mutable world through the mapper, to memory. Every side takes a step first. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class StateWorldBenchmark {
    private final ValueMapper mapper = new ValueMapper();
    private final Kryo kryo = kryo(false);
    private final Kryo kryoWithReferences = kryo(true);
    private final Output output = new Output(1 << 20, -1);
    private final Json json = new Json();
    private SampleWorld world = SampleWorld.create();
    private Moment moment = Moment.EMPTY;
    private TemporaryKagari scratch;
    private StateGame game;

    @Setup
    public void prepare() throws IOException {
        scratch = TemporaryKagari.open(Serializer.WithKagari.toMemory(Serializer.WithKagari.USUAL_UNDO));
        game = scratch.kagari().startState();
        json.addClassTag("e", SampleWorld.Entity.class);
        json.addClassTag("i", SampleWorld.Item.class);
        if (!mapper.toValue(saveAndLoadWorld())
                .equals(mapper.toValue(json.fromJson(SampleWorld.class, json.toJson(world))))) {
            throw new IllegalStateException("The two did not load the same world.");
        }
    }

    @TearDown
    public void clean() throws IOException {
        scratch.close();
    }

    /** With the commit, which finds the changes for undo. */
    @Benchmark
    public void captureWorld() {
        moment = mapper.withVariables(moment, world.step());
        game.commit(moment);
    }

    @Benchmark
    public int kryoWritesWorld() {
        output.reset();
        kryo.writeObject(output, world.step());
        return output.position();
    }

    /** As the mapper does, it notices an object that is reached twice. */
    @Benchmark
    public int kryoWritesWorldWithReferences() {
        output.reset();
        kryoWithReferences.writeObject(output, world.step());
        return output.position();
    }

    @Benchmark
    public SampleWorld saveAndLoadWorld() throws IOException {
        captureWorld();
        game.save(Slot.quick());
        moment = ((StateLoad.Loaded) game.load(Slot.quick())).moment();
        world = mapper.fromVariables(moment, SampleWorld.class);
        return world;
    }

    @Benchmark
    public SampleWorld libGdxSavesAndLoadsWorld() {
        byte[] saved = json.toJson(world.step()).getBytes(UTF_8);
        world = json.fromJson(SampleWorld.class, new String(saved, UTF_8));
        return world;
    }

    private static Kryo kryo(boolean references) {
        var kryo = new Kryo();
        kryo.setReferences(references);
        List.of(
                        SampleWorld.class,
                        SampleWorld.Entity.class,
                        SampleWorld.Point.class,
                        SampleWorld.Item.class,
                        SampleWorld.Mood.class,
                        ArrayList.class)
                .forEach(kryo::register);
        return kryo;
    }
}
