package dev.kagari.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A moment's variables as a record. */
class ValueMapperTest {
    record Hero(String name, int gold, Set<String> bag) {}

    record Party(Hero leader, List<Hero> others, int day) {
        public boolean isAlone() {
            return others.isEmpty();
        }
    }

    record Tolerant(int gold, @JsonAnySetter @JsonAnyGetter Map<String, Value> rest) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Forgetful(int gold) {}

    record Sparse(
            @JsonInclude(JsonInclude.Include.NON_NULL) String petName,
            Optional<String> title,
            @JsonIgnore int cache) {}

    private static final Hero MIO = new Hero("Mio", 3, Set.of("key", "map"));
    private static final Hero REN = new Hero("Ren", 0, Set.of());

    private final ValueMapper mapper = new ValueMapper();

    @Test
    void aRecordBecomesVariablesAndComesBack() {
        var mapper = new ValueMapper();
        Moment first = mapper.withVariables(Moment.EMPTY, new Hero("Mio", 3, Set.of("key")));
        Hero hero = mapper.fromVariables(first, Hero.class);
        Moment second = mapper.withVariables(first, new Hero(hero.name(), hero.gold() + 1, hero.bag()));
        assertThat(second.get("bag")).isSameAs(first.get("bag"));

        assertThat(second.variables())
                .isEqualTo(Map.of(
                        "name", Value.of("Mio"), "gold", Value.of(4), "bag", Value.members(List.of(Value.of("key")))));
    }

    @Test
    void onlyWhatChangedIsNew() {
        Moment before = mapper.withVariables(Moment.EMPTY, new Party(MIO, List.of(REN, MIO), 1));
        Moment after = mapper.withVariables(before, new Party(MIO, List.of(REN, new Hero("Mio", 9, MIO.bag())), 1));

        var touched = new ArrayList<String>();
        before.variables().compare(after.variables(), (name, was, is) -> touched.add(name));
        assertThat(touched).containsExactly("others");
        List<Value> was = before.get("others").asItems().values();
        List<Value> is = after.get("others").asItems().values();
        assertThat(is.get(0)).isSameAs(was.get(0));
        assertThat(is.get(1).get("bag")).isSameAs(was.get(1).get("bag"));
        assertThat(is.get(1).get("gold")).isEqualTo(Value.of(9));
        assertThat(mapper.withVariables(after, mapper.fromVariables(after, Party.class)))
                .isSameAs(after);
    }

    @Test
    void aHelperMethodIsNoVariable() {
        assertThat(mapper.withVariables(Moment.EMPTY, new Party(MIO, List.of(), 1))
                        .variables())
                .containsOnlyKeys("leader", "others", "day");
    }

    @Test
    void unknownVariablesTheTitleAndThePartsSurvive() {
        Moment saved = mapper.withVariables(Moment.EMPTY, MIO)
                .with("mod", new Value.Opaque(Value.of("code")))
                .titled("Dock")
                .withParts(Variables.EMPTY.with("stage", Value.of(1)));
        assertThat(mapper.fromVariables(saved, Hero.class)).isEqualTo(MIO);
        assertThat(mapper.withVariables(saved, new Hero("Mio", 4, MIO.bag())))
                .isEqualTo(saved.with("gold", Value.of(4)));
    }

    @Test
    void aDeeperUnknownFieldIsRefusedUnlessTheRecordKeepsOrDropsIt() {
        Value.Fields newer = mapper.toValue(MIO).asFields().with("born", Value.of(Instant.EPOCH));
        Moment saved =
                mapper.withVariables(Moment.EMPTY, new Party(MIO, List.of(), 1)).with("leader", newer);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.fromVariables(saved, Party.class))
                .withMessage(
                        "Cannot read Party.leader.born: Hero has no such component. Add one, or remove the field in a Schema step.");
        assertThat(mapper.toValue(mapper.fromValue(newer, Tolerant.class))).isEqualTo(newer);
        assertThat(mapper.fromValue(newer, Forgetful.class)).isEqualTo(new Forgetful(3));
    }

    @Test
    void nullReplacesAVariableAndAnOptionalMayBeMissing() {
        Moment before = Moment.EMPTY.with("petName", Value.of("Tama"));
        assertThat(mapper.fromVariables(before, Sparse.class)).isEqualTo(new Sparse("Tama", Optional.empty(), 0));
        assertThat(mapper.withVariables(before, new Sparse(null, Optional.empty(), 7))
                        .variables())
                .isEqualTo(Map.of("petName", Value.NULL, "title", Value.NULL));
    }

    @Test
    void theGamesMapperLendsItsNamingAndStaysAsItWas() throws IOException {
        ObjectMapper own = new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        var snake = new ValueMapper(own);
        var state = new Sparse("Tama", Optional.of("Sir"), 0);

        Moment moment = snake.withVariables(Moment.EMPTY, state);
        assertThat(moment.variables()).containsOnlyKeys("pet_name", "title");
        assertThat(snake.fromVariables(moment, Sparse.class)).isEqualTo(state);
        assertThat(own.readValue("3.5", int.class)).isEqualTo(3);
    }

    @Test
    void aMapperThatLeavesOutWhatIsEmptyStillWritesIt() {
        var terse = new ValueMapper(new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_DEFAULT));
        assertThat(terse.toValue(REN)).isEqualTo(mapper.toValue(REN));
    }

    @Test
    void onlyAPlainRecordCanBeTheVariables() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.withVariables(Moment.EMPTY, Map.of("gold", 1)))
                .withMessageContaining("is not a record");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.withVariables(Moment.EMPTY, new Tolerant(1, Map.of("x", Value.NULL))))
                .withMessageContaining("just its components");
    }
}
