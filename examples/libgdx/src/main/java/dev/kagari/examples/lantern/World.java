package dev.kagari.examples.lantern;

import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectIntMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The state of the game, as ordinary mutable objects that know nothing of saving. */
final class World {
    static final String[] MAP = {
        "####################",
        "#......#...........#",
        "#......#....##.....#",
        "#...........##..~~.#",
        "#......#........~~.#",
        "###.####...........#",
        "#......#...##......#",
        "#..........##......#",
        "#......#...........#",
        "####################"
    };

    enum Item {
        OIL,
        COIN
    }

    /** Anything that stands on a tile. */
    abstract static sealed class Entity {
        final GridPoint2 at;

        Entity(int x, int y) {
            at = new GridPoint2(x, y);
        }
    }

    static final class Hero extends Entity {
        final ObjectIntMap<Item> bag = new ObjectIntMap<>();
        int health = 10;
        int experience;

        Hero(int x, int y) {
            super(x, y);
        }
    }

    static final class Slime extends Entity {
        int health = 2;

        @Nullable
        Hero prey;

        Slime(int x, int y) {
            super(x, y);
        }
    }

    static final class Chest extends Entity {
        final Item content;

        Chest(int x, int y, Item content) {
            super(x, y);
            this.content = content;
        }
    }

    static final class Keeper extends Entity {
        Keeper(int x, int y) {
            super(x, y);
        }
    }

    final Hero hero = new Hero(2, 2);
    final Array<Entity> entities = Array.with(
            hero,
            new Keeper(4, 2),
            new Chest(2, 7, Item.COIN),
            new Chest(17, 7, Item.OIL),
            new Slime(10, 4),
            new Slime(15, 6));
    private final RandomXS128 dice = new RandomXS128();
    boolean isLanternLit;

    /** Takes a turn, and says whether the hero has come up to the keeper. */
    boolean step(int right, int down) {
        var to = new GridPoint2(hero.at).add(right, down);
        Entity met = at(to);
        if (met instanceof Slime slime) {
            slime.prey = hero;
            if (--slime.health == 0) {
                entities.removeValue(slime, true);
                hero.experience += 5;
            }
        } else if (met instanceof Chest chest) {
            hero.bag.getAndIncrement(chest.content, 0, 1);
            entities.removeValue(chest, true);
        } else if (isFree(to)) {
            hero.at.set(to);
        }
        for (int i = 0; i < entities.size; i++) {
            if (entities.get(i) instanceof Slime slime) {
                move(slime);
            }
        }
        return met instanceof Keeper;
    }

    void lightLantern() {
        hero.bag.remove(Item.OIL, 0);
        hero.experience += 20;
        isLanternLit = true;
    }

    private void move(Slime slime) {
        Hero prey = slime.prey;
        GridPoint2 to = new GridPoint2(slime.at);
        if (prey == null) {
            to.add(dice.nextInt(3) - 1, dice.nextInt(3) - 1);
        } else if (to.add(Integer.signum(prey.at.x - to.x), Integer.signum(prey.at.y - to.y))
                .equals(prey.at)) {
            prey.health = Math.max(1, prey.health - 1);
        }
        if (isFree(to)) {
            slime.at.set(to);
        }
    }

    private boolean isFree(GridPoint2 tile) {
        return MAP[tile.y].charAt(tile.x) == '.' && at(tile) == null;
    }

    private @Nullable Entity at(GridPoint2 tile) {
        return IntStream.range(0, entities.size)
                .mapToObj(entities::get)
                .filter(entity -> entity.at.equals(tile))
                .findFirst()
                .orElse(null);
    }
}
