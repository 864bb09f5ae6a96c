package dev.kagari.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    enum Mood {
        CALM,
        CROSS {
            @Override
            public String toString() {
                return "grr";
            }
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    sealed interface Loot {}

    @JsonTypeName("coin")
    record Coin(double weight, BigDecimal worth) implements Loot {}

    @JsonTypeName("chest")
    record Chest(Set<Loot> inside, Map<Cell, Instant> found, Value note) implements Loot {}

    @JsonTypeName("dust")
    record Dust() implements Loot {}

    record Cell(int x, int y) {}

    record Box<T>(T content, List<T> spares) {}

    record Numbers(
            byte tiny,
            short small,
            int whole,
            long wide,
            float single,
            double real,
            BigInteger big,
            Long boxed,
            char letter) {}

    record Times(
            Instant instant,
            ZonedDateTime zoned,
            OffsetDateTime offset,
            OffsetTime offsetTime,
            LocalDateTime local,
            LocalDate date,
            LocalTime time,
            Duration duration,
            Period period,
            Year year,
            YearMonth month,
            MonthDay day,
            ZoneId zone,
            ZoneOffset shift,
            DayOfWeek weekday) {}

    record World(
            Numbers numbers,
            Times times,
            Optional<Loot> held,
            Box<Loot> box,
            Map<Long, Set<String>> notes,
            Map<String, Optional<Mood>> moods,
            Map<Loot, Boolean> seen,
            EnumMap<Mood, UUID> ids,
            EnumSet<Mood> felt) {}

    @SuppressWarnings("ArrayRecordComponent") // Games have them all the same.
    record Buffers(byte[] bytes, int[][] grid, float[] floats, char[] letters, Cell[] cells) {}

    private static final double[] ODD_REALS = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 3};
    private static final List<String> ODD_TEXTS = List.of("", "\uFFFF1", "$set", "\uD83D", "12", "é");

    private final ValueMapper mapper = new ValueMapper();

    @Test
    void anyWorldComesBackFromItsStoredForm() throws IOException {
        for (int seed = 0; seed < 500; seed++) {
            World world = world(new Random(seed));
            Value.Fields variables =
                    Value.fields(mapper.withVariables(Moment.EMPTY, world).variables());
            Value stored = ValueJson.TAGGED.parse(new String(ValueJson.TAGGED.toBytes(variables), UTF_8));
            assertThat(mapper.fromVariables(Moment.of("", stored.asFields().values()), World.class))
                    .as("seed %s", seed)
                    .isEqualTo(world);
        }
    }

    @Test
    void eachTypeTakesItsOwnKind() {
        assertThat(mapper.toValue(Instant.EPOCH)).isEqualTo(Value.of(Instant.EPOCH));
        assertThat(mapper.toValue(Set.of("a"))).isEqualTo(Value.members(List.of(Value.of("a"))));
        assertThat(mapper.toValue(EnumSet.of(Mood.CROSS))).isEqualTo(Value.members(List.of(Value.of("CROSS"))));
        assertThat(mapper.toValue(Map.of(1, true)))
                .isEqualTo(Value.pairs(List.of(Value.of(1)), List.of(Value.of(true))));
        assertThat(mapper.toValue(Map.of("a", 1))).isEqualTo(Value.Fields.EMPTY.with("a", Value.of(1)));
        assertThat(mapper.toValue(new BigDecimal("1.50"))).isEqualTo(Value.of("1.50"));
        assertThat(mapper.toValue(Optional.empty())).isEqualTo(Value.NULL);
        assertThat(mapper.toValue(null)).isEqualTo(Value.NULL);
    }

    @Test
    void arraysComeBack() {
        var buffers = new Buffers(
                new byte[] {-128, 0, 127},
                new int[][] {{1}, {}},
                new float[] {0.1f, Float.NaN, -0f},
                new char[] {'a'},
                new Cell[] {new Cell(1, 2)});
        assertThat(mapper.fromValue(mapper.toValue(buffers), Buffers.class))
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .isEqualTo(buffers);
        assertThat(mapper.fromValue(mapper.toValue(new byte[0]), byte[].class)).isEmpty();
    }

    @Test
    void erasureLosesNoTypeId() {
        var box = new Box<Loot>(new Dust(), List.of(new Coin(1, BigDecimal.TEN)));
        assertThat(mapper.fromValue(mapper.toValue(box), new TypeReference<Box<Loot>>() {}))
                .isEqualTo(box);
        assertThat(mapper.fromValue(mapper.toValue(box.spares()), new TypeReference<List<Loot>>() {}))
                .isEqualTo(box.spares());
    }

    @Test
    void aTypeIdMayComeLast() {
        var random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Loot loot = loot(random, 2);
            Value.Fields value = mapper.toValue(loot).asFields();
            assertThat(mapper.fromValue(value.without("kind").with("kind", value.get("kind")), Loot.class))
                    .isEqualTo(loot);
        }
    }

    record Name(@JsonValue String text) {}

    record Stamp(Instant at, Set<Long> by) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
    sealed interface Order {}

    record March(Cell to) implements Order {}

    enum Standing implements Order {
        HALT
    }

    record Annotated(Map<Name, Name> names, @JsonUnwrapped Stamp stamp, List<Order> orders, List<String> gaps) {}

    @Test
    void jacksonsOwnAnnotationsApply() {
        var annotated = new Annotated(
                Map.of(new Name("a"), new Name("b")),
                new Stamp(Instant.EPOCH, Set.of(1L)),
                List.of(new March(new Cell(1, 2)), Standing.HALT),
                Arrays.asList("x", null));
        assertThat(mapper.fromValue(mapper.toValue(annotated), Annotated.class)).isEqualTo(annotated);
    }

    @Test
    void aSetKeepsItsOrder() {
        var order = new LinkedHashSet<>(List.of(9, 1, 5));
        assertThat(mapper.fromValue(mapper.toValue(order), new TypeReference<Set<Integer>>() {}))
                .containsExactly(9, 1, 5);
    }

    @Test
    void theSecondOfARepeatedHourStaysTheSecond() {
        ZonedDateTime later = ZonedDateTime.of(2026, 10, 25, 2, 30, 0, 0, ZoneId.of("Europe/Paris"))
                .withLaterOffsetAtOverlap();
        assertThat(mapper.fromValue(mapper.toValue(later), ZonedDateTime.class).toInstant())
                .isEqualTo(later.toInstant());
    }

    @Test
    void aNumberOfAnotherKindIsTakenIfItIsExact() {
        assertThat(mapper.fromValue(Value.of(3.0), int.class)).isEqualTo(3);
        assertThat(mapper.fromValue(Value.of(3), double.class)).isEqualTo(3.0);
    }

    private static World world(Random random) {
        var ids = new EnumMap<Mood, UUID>(Mood.class);
        ids.put(mood(random), new UUID(random.nextLong(), random.nextLong()));
        return new World(
                numbers(random),
                times(random),
                random.nextBoolean() ? Optional.empty() : Optional.of(loot(random, 2)),
                new Box<>(loot(random, 1), some(random, () -> loot(random, 1))),
                map(random, random::nextLong, () -> Set.copyOf(some(random, () -> text(random)))),
                map(random, () -> text(random), () -> Optional.of(mood(random)).filter(mood -> random.nextBoolean())),
                map(random, () -> loot(random, 1), random::nextBoolean),
                ids,
                random.nextBoolean() ? EnumSet.noneOf(Mood.class) : EnumSet.of(mood(random)));
    }

    private static Numbers numbers(Random random) {
        return new Numbers(
                (byte) random.nextInt(),
                (short) random.nextInt(),
                random.nextInt(),
                random.nextLong(),
                (float) real(random),
                real(random),
                new BigInteger(random.nextInt(200), random).negate(),
                random.nextBoolean() ? null : Long.MIN_VALUE,
                (char) random.nextInt());
    }

    private static Times times(Random random) {
        Instant instant =
                Instant.ofEpochSecond(random.nextLong() >> random.nextInt(20, 40), random.nextInt(1_000_000_000));
        ZonedDateTime at = instant.atZone(ZoneId.of(random.nextBoolean() ? "America/St_Johns" : "+05:45"));
        return new Times(
                instant,
                at,
                at.toOffsetDateTime(),
                at.toOffsetDateTime().toOffsetTime(),
                at.toLocalDateTime(),
                at.toLocalDate(),
                at.toLocalTime(),
                Duration.ofNanos(random.nextLong() >> random.nextInt(64)),
                Period.of(random.nextInt(), random.nextInt(), 0),
                Year.from(at),
                YearMonth.from(at),
                MonthDay.from(at),
                at.getZone(),
                at.getOffset(),
                at.getDayOfWeek());
    }

    private static Loot loot(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> new Dust();
            case 1 -> new Coin(real(random), BigDecimal.valueOf(random.nextInt(50) * 100L, random.nextInt(-5, 9)));
            default ->
                new Chest(
                        Set.copyOf(some(random, () -> loot(random, depth - 1))),
                        map(random, () -> new Cell(random.nextInt(), 0), () -> Instant.ofEpochMilli(random.nextInt())),
                        value(random, 2));
        };
    }

    private static Value value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 9)) {
            case 0 -> Value.NULL;
            case 1 -> Value.of(real(random));
            case 2 -> Value.of(new BigInteger(random.nextInt(100), random));
            case 3 -> Value.of(Instant.ofEpochMilli(random.nextInt()));
            case 4 -> new Value.Opaque(value(random, depth - 1));
            case 5 -> new Value.Items(some(random, () -> value(random, depth - 1)));
            case 6 -> Value.members(some(random, () -> value(random, depth - 1)));
            case 7 -> new Value.Pairs(map(random, () -> Value.of(text(random)), () -> value(random, depth - 1)));
            default -> Value.fields(map(random, () -> text(random), () -> value(random, depth - 1)));
        };
    }

    private static double real(Random random) {
        return random.nextBoolean()
                ? ODD_REALS[random.nextInt(ODD_REALS.length)]
                : Double.longBitsToDouble(random.nextLong());
    }

    private static String text(Random random) {
        return ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size()));
    }

    private static Mood mood(Random random) {
        return random.nextBoolean() ? Mood.CALM : Mood.CROSS;
    }

    private static <T> List<T> some(Random random, Supplier<T> next) {
        return Stream.generate(next).limit(random.nextInt(4)).toList();
    }

    private static <K, V> Map<K, V> map(Random random, Supplier<K> keys, Supplier<V> values) {
        var map = new LinkedHashMap<K, V>();
        some(random, keys).forEach(key -> map.put(key, values.get()));
        return map;
    }
}
