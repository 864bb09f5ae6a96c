package dev.kagari.api.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class PatchTest {
    @Test
    void orderWithinAKeyOrAMemberComesBack() {
        Value one = Value.of(1);
        Value two = Value.of(2);
        List<UnaryOperator<Value>> holders = List.of(
                key -> Value.pairs(List.of(one, key), List.of(one, two)),
                member -> Value.members(List.of(one, member)));
        for (UnaryOperator<Value> holding : holders) {
            Moment from = Moment.EMPTY.with("held", holding.apply(Value.members(List.of(one, two))));
            Moment to = Moment.EMPTY.with("held", holding.apply(Value.members(List.of(two, one))));

            assertThat(Patch.between(from, to).follow(from)).hasToString(to.toString());
        }
    }
}
