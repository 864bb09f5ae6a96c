package dev.kagari.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A game's own mutable objects: 10,000 entities, each with a position and two items. A tenth of them move at each step. */
public final class SampleWorld {
    private static final int ENTITIES = 10_000;

    /** What an entity is doing. */
    public enum Mood {
        IDLE,
        WALKING,
        FIGHTING
    }

    /** A place. */
    public static final class Point {
        float x;
        float y;
    }

    /** Something that is carried. */
    public static final class Item {
        String name = "";
        int count;
    }

    /** A person or a monster. */
    public static final class Entity {
        int id;
        String name = "";
        int health;
        boolean isHostile;
        Mood mood = Mood.IDLE;
        Point position = new Point();
        List<Item> bag = new ArrayList<>();
    }

    int turn;
    List<Entity> entities = new ArrayList<>();

    static SampleWorld create() {
        var random = new Random(7);
        var world = new SampleWorld();
        for (int i = 0; i < ENTITIES; i++) {
            var entity = new Entity();
            entity.id = i;
            entity.name = "Villager " + i;
            entity.health = random.nextInt(1000);
            entity.isHostile = random.nextBoolean();
            entity.mood = Mood.values()[random.nextInt(Mood.values().length)];
            entity.position.x = 1000 * random.nextFloat();
            entity.position.y = 1000 * random.nextFloat();
            for (String name : List.of("rusty key", "bread")) {
                var item = new Item();
                item.name = name;
                item.count = 1 + random.nextInt(9);
                entity.bag.add(item);
            }
            world.entities.add(entity);
        }
        return world;
    }

    SampleWorld step() {
        for (int i = ++turn % 10; i < entities.size(); i += 10) {
            entities.get(i).position.x += 0.5f;
        }
        return this;
    }
}
