package dev.kagari.jackson;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    enum Mood {
        CALM
    }

    record Item(int count, String name) {
        Item {
            if (count < 0) {
                throw new IllegalArgumentException("a count cannot be negative");
            }
        }
    }

    record Sample(
            Optional<List<Item>> bag,
            Optional<Byte> tiny,
            Optional<Long> wide,
            Optional<Float> single,
            Optional<Double> real,
            Optional<Boolean> flag,
            Optional<String> text,
            Optional<Mood> mood,
            Optional<int[]> grid,
            Optional<Set<Integer>> set,
            Optional<Map<Integer, Item>> byId,
            Optional<Map<String, Integer>> byName,
            Optional<Instant> when,
            Optional<Item> item,
            Optional<Value.Fields> object) {}

    interface Unmarked {}

    record Only() implements Unmarked {}

    record HoldsUnmarked(List<Unmarked> all) {}

    record HoldsAnything(Map<String, Object> all) {}

    record Loop(List<Loop> next) {}

    private final ValueMapper mapper = new ValueMapper();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'bag':[{'count':3.5,'name':''}]}         | bag[0].count: 3.5 does not fit the type int. Change the type
        {'bag':[{'count':2147483648,'name':''}]}  | bag[0].count: 2147483648 does not fit the type int
        {'bag':[{'count':null,'name':''}]}        | bag[0].count: null does not fit the type int
        {'bag':[{'count':'3','name':''}]}         | bag[0].count: "3" does not fit the type int
        {'bag':[{'name':''}]}                     | bag[0].count: it is missing. Add it in a Schema step
        {'bag':[{'count':1}]}                     | bag[0].name: it is missing
        {'bag':[{'count':-1,'name':''}]}          | a count cannot be negative
        {'bag':''}                                | bag: "" is not a list or set
        {'tiny':200}                              | tiny: 200 does not fit the type Byte
        {'wide':9223372036854775808}              | wide: 9223372036854775808 does not fit
        {'wide':{'$real':'NaN'}}                  | wide: {"$real":"NaN"} does not fit
        {'single':1e300}                          | single: 1.0E300 does not fit the type Float
        {'single':0.1}                            | single: 0.1 does not fit the type Float
        {'real':9007199254740993}                 | real: 9007199254740993 does not fit the type Double
        {'flag':1}                                | flag: 1 does not fit the type Boolean
        {'text':{'$opaque':1}}                    | text: {"$opaque":1} does not fit the type String
        {'mood':0}                                | Sample.mood:
        {'mood':'0'}                              | Sample.mood:
        {'mood':''}                               | Sample.mood:
        {'mood':'CROSS'}                          | Sample.mood:
        {'grid':[1,2.5]}                          | grid[1]: 2.5 does not fit the type int
        {'grid':[null]}                           | grid[0]: null does not fit the type int
        {'set':[1,1]}                             | set: only 1 of its 2 entries would be kept
        {'byId':{'$map':[[7,{'name':''}]]}}       | byId[7].count: it is missing
        {'byId':{'$map':[[7.5,null]]}}            | 7.5 does not fit the type Integer
        {'byName':{'$map':[[7,1]]}}               | 7 does not fit the type String
        {'when':5}                                | when: 5 does not fit the type Instant
        {'item':{'$opaque':1}}                    | Sample.item:
        {'item':''}                               | Sample.item:
        {'object':[]}                             | object: [] does not fit the type Fields
        """)
    void whatDoesNotFitIsRefusedEvenByALenientMapper(String json, String message) throws IOException {
        Value value = ValueJson.TAGGED.parse(json.replace('\'', '"'));
        var lenient = new ValueMapper(new ObjectMapper()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(
                        DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL,
                        DeserializationFeature.ACCEPT_EMPTY_STRING_AS_NULL_OBJECT));
        for (ValueMapper either : List.of(mapper, lenient)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> either.fromValue(value, Sample.class))
                    .withMessageStartingWith("Cannot read Sample.")
                    .withMessageContaining(message);
        }
    }

    @Test
    void nullIsNeverReturned() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.fromValue(Value.NULL, Item.class))
                .withMessage("Cannot read Item: it is null. Read it as an Optional.");
    }

    @Test
    void whatCouldNotBeReadIsNotWritten() {
        assertUnwritable(
                new HoldsUnmarked(List.of(new Only())),
                "HoldsUnmarked.all[0]: it is of the class Only where Unmarked is declared");
        assertUnwritable(
                new HoldsAnything(Map.of("x", new Only())),
                "HoldsAnything.all.x: it is of the class Only where Object");
        assertUnwritable(Set.of(1, 1L), "one would be lost");
        assertUnwritable(Map.of(Mood.CALM, 1, "CALM", 2), "one would be lost");
    }

    @Test
    void aCycleIsRefused() {
        var loop = new Loop(new ArrayList<>());
        loop.next().add(loop);
        assertUnwritable(loop, "contains itself");
    }

    private void assertUnwritable(Object state, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.toValue(state))
                .withMessageStartingWith("Cannot write ")
                .withMessageContaining(message)
                .withMessageNotContaining("give the mapper a serializer");
    }
}
