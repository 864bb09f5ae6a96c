package dev.kagari.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Schema;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mutable objects, with their identities, subtypes and changes. */
class ObjectGraphTest {
    enum Stat {
        POWER,
        LUCK
    }

    static class Entity {
        private final String name;
        private int xp;
        Entity target;
        transient int cache;

        Entity(String name, int xp) {
            this.name = name;
            this.xp = xp;
        }
    }

    static final class Goblin extends Entity {
        private final long[] teeth;

        Goblin(String name, long... teeth) {
            super(name, 1);
            this.teeth = teeth;
        }
    }

    sealed interface Effect {}

    record Burn(int turns, Entity source) implements Effect {}

    enum Blessing implements Effect {
        HASTE
    }

    static final class World {
        private final List<Entity> all = new ArrayList<>();
        List<Entity> view = all;
        Entity hero;
        EnumMap<Stat, Integer> stats = new EnumMap<>(Stat.class);
        Map<Entity, Set<Entity>> foes = new HashMap<>();
        Map<String, Object> flags = new TreeMap<>();
        List<Effect> effects = List.of();
        List<Effect> lifted = List.of();
        Entity[][] grid = new Entity[2][2];
        World self;
    }

    private final ValueMapper mapper =
            ValueMapper.builder().subtype("goblin", Goblin.class).build();

    private static Value stored(Value value) throws IOException {
        return ValueJson.TAGGED.parse(new String(ValueJson.TAGGED.toBytes(value), UTF_8));
    }

    private World again(World world) throws IOException {
        Value variables =
                stored(Value.fields(mapper.withVariables(Moment.EMPTY, world).variables()));
        return mapper.fromVariables(Moment.of("", variables.asFields().values()), World.class);
    }

    @Test
    void worldComesBackAsItWas() throws IOException {
        var world = new World();
        world.self = world;
        world.hero = new Entity("Mio", 77);
        world.hero.cache = 5;
        world.hero.target = new Goblin("Grub", 3, 4);
        world.hero.target.target = world.hero;
        world.all.addAll(List.of(world.hero, world.hero.target));
        world.stats.put(Stat.LUCK, 2);
        world.foes.put(
                world.hero,
                new HashSet<>(Stream.generate(() -> new Goblin("twin")).limit(2).toList()));
        world.flags.putAll(Map.of("@ref", 1, "long", 1L, "list", List.of("a", 2.5f)));
        world.effects = List.of(new Burn(2, world.hero), Blessing.HASTE);
        world.grid[1][0] = world.hero;

        World back = again(world);

        assertThat(List.of(back.hero.name, back.hero.xp, back.hero.cache)).containsExactly("Mio", 77, 0);
        assertThat(((Goblin) back.hero.target).teeth).containsExactly(3, 4);
        assertThat(List.of(back.all.get(0), back.hero.target.target, back.grid[1][0]))
                .containsOnly(back.hero);
        assertThat(back.self).isSameAs(back);
        assertThat(back.view).isSameAs(back.all);
        assertThat(back.stats).isEqualTo(world.stats);
        assertThat(back.foes.get(back.hero)).hasSize(2);
        assertThat(back.flags).isInstanceOf(TreeMap.class).isEqualTo(world.flags);
        assertThat(back.effects).containsExactly(new Burn(2, back.hero), Blessing.HASTE);
    }

    @Test
    void immutableListThatTwoFieldsHoldBecomesTwoLists() throws IOException {
        World back = again(new World());

        assertThat(back.effects).isNotSameAs(back.lifted);
    }

    @Test
    void chainOfAHundredThousandComesBack() throws IOException {
        var world = new World();
        for (int i = 0; i < 100_000; i++) {
            var next = new Entity("e", i);
            next.target = world.hero;
            world.hero = next;
        }

        assertThat(Stream.iterate(again(world).hero, Objects::nonNull, entity -> entity.target)
                        .mapToLong(entity -> entity.xp)
                        .sum())
                .isEqualTo(4_999_950_000L);
    }

    static final class Room {
        final int id;
        final Set<Room> exits = new LinkedHashSet<>();
        final Map<Room, Integer> costs = new LinkedHashMap<>();
        final String name;

        Room(int id) {
            this.id = id;
            name = "room " + id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Room room && room.name.equals(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    @Test
    void anyGraphOfKeysThatHashTheirFieldsComesBack() throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            List<Room> rooms = IntStream.range(0, 1 + random.nextInt(150))
                    .mapToObj(Room::new)
                    .toList();
            for (int edge = random.nextInt(2 * rooms.size()); edge > 0; edge--) {
                Room from = rooms.get(random.nextInt(rooms.size()));
                from.exits.add(rooms.get(random.nextInt(rooms.size())));
                from.costs.put(rooms.get(random.nextInt(rooms.size())), edge);
            }

            List<Room> back = mapper.fromValue(stored(mapper.toValue(rooms)), new TypeReference<List<Room>>() {});

            for (Room room : rooms) {
                Room copy = back.get(room.id);
                assertThat(List.copyOf(copy.exits))
                        .as("seed %s", seed)
                        .isEqualTo(List.copyOf(room.exits))
                        .allMatch(copy.exits::contains)
                        .allSatisfy(exit -> assertThat(exit).isSameAs(back.get(exit.id)));
                assertThat(copy.costs).isEqualTo(room.costs);
            }
        }
    }

    static final class Holder {
        Object any;
        Runnable action;
        Random dice;
        Queue<String> queue;
    }

    @Test
    void whatCouldNotBeReadBackIsRefusedWithItsPathAndARemedy() {
        var world = new World();
        world.all.add(new Entity("Mio", 0));
        world.all.get(0).target = new Goblin("Grub");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ValueMapper().toValue(world))
                .withMessageContainingAll("World.all[0].target", "Goblin", "subtype");

        Map<String, Consumer<Holder>> mistakes = Map.of(
                "any", holder -> holder.any = String.class,
                "action", holder -> holder.action = () -> {},
                "dice", holder -> holder.dice = new Random(1),
                "queue", holder -> holder.queue = new PriorityQueue<>(Comparator.reverseOrder()));
        mistakes.forEach((field, mistake) -> {
            var holder = new Holder();
            mistake.accept(holder);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> mapper.toValue(holder))
                    .withMessageStartingWith("Cannot write Holder." + field);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'any':{'@type':'java.lang.Thread'}}",
                "{'action':{'@type':'goblin'}}",
                "{'any':{'@ref':7}}",
                "{'queue':{'@ref':0},'@objects':[]}",
                "{'dice':{}}"
            })
    void saveCanNameNoOtherClassOrObject(String json) throws IOException {
        Value value = ValueJson.TAGGED.parse(json.replace('\'', '"'));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.fromValue(value, Holder.class))
                .withMessageStartingWith("Cannot read Holder.");
    }

    record Item(String name, double weight) {}

    static final class Hero {
        long experience;
        int stamina = 10;
        Stat best;
        List<Stat> trained;
        List<Item> bag;
        List<Entity> pets;
    }

    @Test
    void eachOrdinaryChangeTakesOneLine() throws IOException {
        Value old = ValueJson.TAGGED.parse("""
                {"xp": 77, "mana": 3, "best": "STRENGTH", "trained": ["CHARM", "LUCK"], "bag": [{"name": "key"}],
                 "pets": [{"@type": "imp", "name": "Pip", "xp": 1, "teeth": []}, {"@type": "mod-dragon", "wings": 2}]}""");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.fromValue(old, Hero.class))
                .withMessageContainingAll("Hero.xp", "renamedField");

        ValueMapper mapper = ValueMapper.builder()
                .subtype("goblin", Goblin.class)
                .renamedSubtype("imp", "goblin")
                .removedSubtype("mod-dragon")
                .renamedField(Hero.class, "xp", "experience")
                .removedField(Hero.class, "mana")
                .addedField(Item.class, "weight", () -> 1.0)
                .renamedConstant("STRENGTH", Stat.POWER)
                .removedConstant(Stat.class, "CHARM")
                .build();
        Hero hero = mapper.fromValue(old, Hero.class);

        assertThat(List.of(hero.experience, hero.stamina, hero.best, hero.trained, hero.bag))
                .containsExactly(77L, 10, Stat.POWER, List.of(Stat.LUCK), List.of(new Item("key", 1)));
        assertThat(hero.pets).singleElement().isInstanceOf(Goblin.class);
    }

    @Test
    void schemaStepReachesASharedObjectOnce() {
        var world = new World();
        world.hero = new Entity("Mio", 7);
        world.all.addAll(List.of(world.hero, world.hero, new Goblin("Grub")));
        Moment old = mapper.withVariables(Moment.EMPTY, world);

        Schema schema = Schema.FIRST.then(2, Schema.convert("all.*.xp", xp -> Value.of(xp.asLong() * 10)));
        World back = mapper.fromVariables(schema.steps().get(0).apply(old), World.class);

        assertThat(back.all).extracting(entity -> entity.xp).containsExactly(70, 70, 10);
        assertThat(back.hero).isSameAs(back.all.get(0));
    }

    @Test
    void schemaStepsRenameAddAndRemoveNestedFields() throws IOException {
        Moment moment =
                Moment.EMPTY.with("party", ValueJson.TAGGED.parse("[{\"xp\": 1, \"mana\": 2}, {\"level\": 5}]"));

        for (UnaryOperator<Moment> step : List.of(
                Schema.rename("party.*.xp", "level"),
                Schema.remove("party.*.mana"),
                Schema.add("party.*.luck", Value.of(0)),
                Schema.add("absent.x", Value.NULL))) {
            moment = step.apply(moment);
        }

        assertThat(Value.fields(moment.variables()))
                .isEqualTo(ValueJson.TAGGED.parse(
                        "{\"party\": [{\"level\": 1, \"luck\": 0}, {\"level\": 5, \"luck\": 0}]}"));
    }

    public static final class Bean {
        private int storedGold;
        public String name;

        public int getGold() {
            return storedGold;
        }

        public void setGold(int gold) {
            storedGold = gold;
        }

        public boolean isRich() {
            return storedGold > 100;
        }
    }

    @Test
    void beanThatWasStoredByItsGettersStillLoads() throws IOException {
        Bean bean = mapper.fromValue(
                ValueJson.TAGGED.parse("{\"name\": \"Mio\", \"gold\": 300, \"rich\": true}"), Bean.class);

        assertThat(List.of(bean.name, bean.getGold())).containsExactly("Mio", 300);
    }

    @Test
    void reorderedMapIsAChange() {
        var world = new World();
        world.flags = new LinkedHashMap<>(Map.of("a", 1));
        world.flags.put("b", 2);
        Moment before = mapper.withVariables(Moment.EMPTY, world);
        world.flags.put("a", world.flags.remove("a"));

        assertThat(mapper.fromVariables(mapper.withVariables(before, world), World.class)
                        .flags
                        .keySet())
                .containsExactly("b", "a");
    }

    record Party(List<Member> members) {
        Party {
            members = new ArrayList<>(members);
        }
    }

    static final class Member {
        Party party;
        String name = "";
    }

    static final class Camp {
        List<Member> roll;
        Party party;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void recordThatCopiesItsListComesBackWholeFromACycle(boolean isListReachedFirst) throws IOException {
        var camp = new Camp();
        camp.party = new Party(List.of(new Member(), new Member()));
        camp.party.members().forEach(member -> member.party = camp.party);
        camp.roll = isListReachedFirst ? camp.party.members() : null;

        Camp back = mapper.fromValue(stored(mapper.toValue(camp)), Camp.class);

        assertThat(back.party.members())
                .hasSize(2)
                .allSatisfy(member -> assertThat(member.party).isSameAs(back.party));
    }

    static final class Bag<T> {
        final List<String> items = new ArrayList<>();
        final transient List<String> view = Collections.unmodifiableList(items);
        transient int weight;
        byte[] map;
        byte[] sameMap;

        @SuppressWarnings("unchecked")
        T[] spares = (T[]) new Object[1];
    }

    @Test
    void viewsHooksSharedBytesAndGenericArraysComeBack() {
        var type = new TypeReference<Bag<String>>() {};
        ValueMapper hooked = ValueMapper.builder()
                .afterLoad(Bag.class, loaded -> loaded.weight = loaded.items.size())
                .build();
        var bag = new Bag<String>();
        bag.items.add("sword");
        bag.map = bag.sameMap = new byte[] {1};

        Bag<String> back = hooked.fromValue(hooked.toValue(bag, type), type);

        assertThat(List.of(back.view.get(0), back.weight)).containsExactly("sword", 1);
        assertThat(back.map).isSameAs(back.sameMap).containsExactly(1);
    }

    @Test
    void renameThatWasForgottenAmongTheVariablesIsRefused() {
        Moment old = mapper.withVariables(Moment.EMPTY, new Hero())
                .without("experience")
                .with("xp", 77);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.fromVariables(old, Hero.class))
                .withMessageContainingAll("Hero.experience", "xp");
        assertThat(ValueMapper.builder()
                        .renamedField(Hero.class, "xp", "experience")
                        .build()
                        .fromVariables(old, Hero.class)
                        .experience)
                .isEqualTo(77);
    }
}
