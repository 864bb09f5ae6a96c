package dev.kagari.libgdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import dev.kagari.jackson.ContainerType;
import dev.kagari.jackson.ValueMapper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GdxSavesTest {
    enum Item {
        KEY,
        LAMP
    }

    static final class Level {
        Array<Vector2> path = new Array<>();
        final ObjectMap<Item, Vector2> lying = new ObjectMap<>();
        final IntMap<Rectangle> rooms = new IntMap<>();
        final ObjectIntMap<String> counts = new ObjectIntMap<>();
        final OrderedMap<String, Color> lights = new OrderedMap<>();
        final IntArray tiles = new IntArray();
        final RandomXS128 dice = new RandomXS128(7);
        Disposable texture;
    }

    private final ValueMapper mapper = GdxSaves.mapper().build();

    @Test
    void collectionsMathsAndDiceComeBack() {
        var level = new Level();
        level.path.add(new Vector2(0.1f, 2));
        level.lying.put(Item.LAMP, level.path.first());
        level.rooms.put(0, new Rectangle(1, 2, 3, 4));
        level.counts.put("gold", 3);
        level.lights.put("z", Color.RED);
        level.lights.put("a", Color.BLUE);
        level.tiles.addAll(4, 5);
        level.dice.nextLong();

        Level back = mapper.fromValue(mapper.toValue(level), Level.class);

        assertThat(List.of(back.path, back.lying, back.rooms, back.counts, back.lights, back.tiles))
                .isEqualTo(List.of(level.path, level.lying, level.rooms, level.counts, level.lights, level.tiles));
        assertThat(back.lying.get(Item.LAMP)).isSameAs(back.path.items[0]);
        assertThat(back.lights.orderedKeys()).containsExactly("z", "a");
        assertThat(back.dice.nextLong()).isEqualTo(level.dice.nextLong());
    }

    @Test
    void everyContainerGivesBackWhatItWasGiven() {
        GdxContainers.ALL.forEach(GdxSavesTest::fill);
    }

    private static <C> void fill(ContainerType<C> type) {
        Map<Class<?>, Object> samples = Map.of(
                Object.class,
                "a",
                Integer.class,
                1,
                Long.class,
                2L,
                Float.class,
                3f,
                Short.class,
                (short) 4,
                Byte.class,
                (byte) 5,
                Character.class,
                'c',
                Boolean.class,
                true);
        List<Object> entry = type.contents().stream().map(samples::get).toList();
        C container = type.create().apply(Object.class);

        type.add().accept(container, entry);

        assertThat(container.getClass()).isEqualTo(type.type());
        assertThat(type.parts().apply(container)).as(type.type().getName()).isEqualTo(entry);
    }

    @Test
    void assetIsRefusedAndSoIsACollectionByAMapperThatDoesNotKnowIt() {
        var level = new Level();
        assertThatThrownBy(() -> new ValueMapper().toValue(level))
                .hasMessageContainingAll("Level.path", "GdxSaves.mapper()");

        level.texture = () -> {};
        assertThatThrownBy(() -> mapper.toValue(level)).hasMessageContainingAll("Level.texture", "transient");
    }
}
