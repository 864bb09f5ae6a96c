package dev.kagari.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.state.Variables;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class VariablesTest {
    @Test
    void agreesWithAPlainMapAndComparesOnlyWhatDiffers() {
        var random = new Random(1);
        var plain = new TreeMap<String, Value>();
        Variables variables = Variables.EMPTY;
        for (int round = 0; round < 300; round++) {
            Variables before = variables;
            var rebuilt = new TreeMap<>(plain);
            var touched = new HashSet<String>();
            for (int i = random.nextInt(40); i > 0; i--) {
                // "Aa" and "BB" have one hash code in Java.
                String name = Integer.toBinaryString(random.nextInt(2000))
                        .replace("0", "Aa")
                        .replace("1", "BB");
                touched.add(name);
                if (random.nextInt(3) == 0) {
                    plain.remove(name);
                    variables = variables.without(name);
                } else {
                    plain.put(name, Value.of(round));
                    variables = variables.with(name, Value.of(round));
                }
            }
            before.compare(variables, (name, was, is) -> {
                assertThat(touched.remove(name)).isTrue();
                assertThat(rebuilt.compute(name, (same, old) -> Objects.equals(old, was) ? is : Value.NULL))
                        .isEqualTo(is);
            });
            assertThat(rebuilt).isEqualTo(plain).isEqualTo(variables);
            assertThat(List.copyOf(variables.keySet())).isEqualTo(List.copyOf(plain.keySet()));
        }
    }

    @Test
    void objectsKeepTheirOrderButAreEqualWithoutIt() {
        Value.Fields forwards = Value.Fields.EMPTY;
        Value.Fields backwards = Value.Fields.EMPTY;
        for (int i = 0; i < 20; i++) {
            forwards = forwards.with("f" + i, Value.of(i));
            backwards = backwards.with("f" + (19 - i), Value.of(19 - i));
        }
        assertThat(backwards.values().keySet()).startsWith("f19", "f18");
        assertThat(Value.members(List.of(forwards, backwards)).values()).containsExactly(forwards);
    }

    @Test
    void accessorOfAnotherKindNamesBoth() {
        assertThat(Value.of(3).asDouble()).isEqualTo(3.0);
        assertThatThrownBy(Value.of(3.0)::asLong).hasMessage("The value is of the kind Real, not Int.");
    }
}
