package dev.kagari.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.utils.Json;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One library's way to take a step in the realm and save all its variables to memory, and to load them again. */
interface Serializer extends Closeable {
    /** Returns the size in bytes. */
    int stepAndSave() throws IOException;

    Map<?, ?> load() throws IOException;

    @Override
    default void close() throws IOException {}

    static Serializer named(String library) throws IOException {
        return switch (library) {
            case "kagari" -> new WithKagari(WithKagari.USUAL_UNDO);
            case "kryo" -> new WithKryo();
            case "jackson" -> new WithJackson();
            case "libgdx" -> new WithLibGdx();
            default -> throw new IllegalArgumentException("There is no saver named " + library + ".");
        };
    }

    static int sizeWith(String library) throws IOException {
        try (Serializer saver = named(library)) {
            return saver.stepAndSave();
        }
    }

    /** A manual slot without the undo history, which the others do not save. The envelope and checksum are included. */
    final class WithKagari implements Serializer {
        static final int USUAL_UNDO = 200;

        private final SampleState.Moments realm = new SampleState.Moments(SampleState.VARIABLES);
        private final AtomicInteger size = new AtomicInteger();
        private final TemporaryKagari scratch;
        private final StateGame game;

        /** Two states that share no value, to commit by turns. */
        private final List<Moment> unrelated = List.of(
                new SampleState.Moments(SampleState.VARIABLES).step(),
                new SampleState.Moments(SampleState.VARIABLES).stepEverywhere());

        private int commits;

        static Kagari.Builder toMemory(int undoable) {
            return Kagari.builder()
                    .wiring(Wiring.from("desktop")
                            .history(Wiring.Undo.windowed("diff", undoable))
                            .manualSlots(Store.of("memory", "memory"), 1, List.of(Part.of("stripHistory"))))
                    .autoSlots(0);
        }

        WithKagari(int undoable) throws IOException {
            scratch = TemporaryKagari.open(toMemory(undoable).onWrite(write -> {
                if (write.kind() == Write.Kind.MANUAL) {
                    size.set(write.size());
                }
            }));
            game = scratch.kagari().startState();
        }

        @Override
        public int stepAndSave() throws IOException {
            game.commit(realm.step());
            return save();
        }

        void commitAllNew() {
            game.commit(unrelated.get(commits++ % 2));
        }

        int save() throws IOException {
            game.save(Slot.quick());
            return size.get();
        }

        @Override
        public Map<?, ?> load() throws IOException {
            return ((StateLoad.Loaded) game.load(Slot.quick()))
                    .save()
                    .history()
                    .current()
                    .variables();
        }

        @Override
        public void close() throws IOException {
            scratch.close();
        }
    }

    /** At its best: registered classes, no tracking of references, and one buffer that is never copied. */
    final class WithKryo implements Serializer {
        private final SampleState.Plain realm = new SampleState.Plain(SampleState.VARIABLES);
        private final Kryo kryo = new Kryo();
        private final Output output = new Output(1 << 16, -1);

        WithKryo() {
            kryo.register(HashMap.class);
            kryo.register(LinkedHashMap.class);
            kryo.register(ArrayList.class);
        }

        @Override
        public int stepAndSave() {
            output.reset();
            kryo.writeObject(output, realm.step());
            return output.position();
        }

        @Override
        public Map<?, ?> load() {
            return kryo.readObject(new Input(output.getBuffer(), 0, output.position()), HashMap.class);
        }
    }

    final class WithJackson implements Serializer {
        private final SampleState.Plain realm = new SampleState.Plain(SampleState.VARIABLES);
        private final ObjectMapper mapper = new ObjectMapper();
        private byte[] saved = {};

        @Override
        public int stepAndSave() throws IOException {
            saved = mapper.writeValueAsBytes(realm.step());
            return saved.length;
        }

        @Override
        public Map<?, ?> load() throws IOException {
            return mapper.readValue(saved, HashMap.class);
        }
    }

    /** It names the class of each value in a map, so the classes get tags of one letter. */
    final class WithLibGdx implements Serializer {
        private final SampleState.Plain realm = new SampleState.Plain(SampleState.VARIABLES);
        private final Json json = new Json();
        private byte[] saved = {};

        WithLibGdx() {
            Map.of(
                            "i",
                            Integer.class,
                            "b",
                            Boolean.class,
                            "d",
                            Double.class,
                            "s",
                            String.class,
                            "m",
                            LinkedHashMap.class)
                    .forEach(json::addClassTag);
        }

        @Override
        public int stepAndSave() {
            saved = json.toJson(realm.step()).getBytes(UTF_8);
            return saved.length;
        }

        @Override
        public Map<?, ?> load() {
            return json.fromJson(HashMap.class, new String(saved, UTF_8));
        }
    }
}
